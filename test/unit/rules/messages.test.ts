import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { checkExample } from '../../../scripts/generators/rules-page';
import { getProbeRules } from '../../../src/engine/check/rule-names';
import { formatFinding, getAllRules, SYSTEMS, type RuleInfo } from '../../../src/engine/index';
import { getDiagnostics, toDiagnostic } from '../../../src/server/features/diagnostics';
import { edit } from '../../support/language';
import { sandbox } from '../../support/sandbox';

/** About what a row of the Problems panel shows beside the rule's name and the position. */
const ROW_WIDTH = 80;

async function getExampleFindings(rule: RuleInfo) {
  const findings = (await checkExample(rule)).map(({ finding }) => finding);
  expect(findings, rule.name).not.toEqual([]);
  return findings;
}

// A rule about one of Hookbench's own limits has no example.
const systems = SYSTEMS.map(({ title, rules = [] }) => ({
  title,
  rules: rules.filter(({ example }) => example.files ?? example.command),
}));

describe.each(systems)('$title', ({ rules }) => {
  test.each(rules)('$name says a short problem, then the consequence and a fix', async (rule) => {
    for (const finding of await getExampleFindings(rule)) {
      const [problem = '', ...consequence] = finding.message.split(/(?<=\.) /);
      expect(problem.length, problem).toBeLessThanOrEqual(ROW_WIDTH);
      expect(problem).not.toMatch(/drops the whole|never runs?|will (fail|be blocked)/);
      expect(consequence, finding.message).not.toEqual([]);
      expect(finding.suggestion).toBeTruthy();
      expect(formatFinding(finding)).not.toMatch(/\b(the host|mends?)\b/i);
    }
  });

  test('no two rules start with the same words', async () => {
    const openings = [];
    for (const rule of rules) {
      const [finding] = await getExampleFindings(rule);
      openings.push(finding!.message.split(' ').slice(0, 6).join(' '));
    }
    expect(openings).toEqual([...new Set(openings)]);
  });
});

describe("a diagnostic's link", () => {
  const names = [...getAllRules(), ...getProbeRules()].map(({ name }) => name);

  /** The link of each rule, with the lines of the file that it opens. */
  async function getLinks(hasExtension: boolean) {
    const { document, settings } = await edit(sandbox(), '{,}', { section: { hasExtension } });
    expect(getDiagnostics(document, settings)[0]).toHaveProperty('codeDescription.href');
    return names.map((rule) => {
      const diagnostic = toDiagnostic(document, { ...document.findings[0]!, rule }, settings);
      const url = new URL(diagnostic.codeDescription!.href);
      return { rule, hash: url.hash, lines: readFileSync(url, 'utf8').split(/\r?\n/) };
    });
  }

  test("in VS Code, opens the reference page at the line of the rule's heading", async () => {
    for (const { rule, hash, lines } of await getLinks(true)) {
      expect(lines[Number(hash.replace('#L', '')) - 1]).toMatch(new RegExp(`^###? ${rule}$`));
    }
  });

  test("in other editors, has the anchor of the rule's only heading", async () => {
    for (const { rule, hash, lines } of await getLinks(false)) {
      expect(hash).toBe(`#${rule}`);
      expect(lines.filter((line) => line.replace(/^#+ /, '#') === hash)).toHaveLength(1);
    }
  });
});
