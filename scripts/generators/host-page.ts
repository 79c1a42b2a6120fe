import {
  BEHAVIOURS,
  DEFAULT_TIMEOUT_SECONDS,
  type Behaviour,
} from '../../src/engine/systems/antigravity/facts/behaviours';
import {
  COMMON_FIELDS,
  describeLegacyPolicy,
  EVENTS,
} from '../../src/engine/systems/antigravity/facts/events';
import { NEWEST_AGY_VERSION, type Fact } from '../../src/engine/systems/antigravity/facts/fact';
import { GENERAL_FACTS } from '../../src/engine/systems/antigravity/facts/general';
import { KNOWN_FAULTS } from '../../src/engine/systems/antigravity/facts/known-faults';
import { getAliases, TOOLS } from '../../src/engine/systems/antigravity/facts/tools';
import { code, table } from '../markdown';

function formatVersions({ since, before }: Pick<Fact, 'since' | 'before'>): string {
  return (
    [since && `from ${since}`, before && `before ${before}`].filter(Boolean).join(', ') || 'all'
  );
}

function formatFields(fields: Record<string, Pick<Fact, 'since'>>): string {
  const named = Object.entries(fields).map(
    ([name, { since }]) => code(name) + (since ? ` (${since})` : ''),
  );
  return named.join(', ') || 'none';
}

function formatFactTable(facts: readonly Behaviour[]): string {
  return table(
    ['Fact', 'Source'],
    facts.map(({ statement, evidence }) => [statement, evidence]),
  );
}

export function generate(): Record<string, string> {
  const behaviours: Behaviour[] = Object.values(BEHAVIOURS);
  const sections = [
    '<!-- Generated from src/engine/systems/antigravity/facts by "npm run generate". -->',
    '# What Antigravity does with hooks',
    `This is the model that Hookbench reproduces, up to version ${NEWEST_AGY_VERSION} of the \`agy\` command line. The app and the IDE may lag behind it. Antigravity is closed source, and only its file parser can be run apart from it. So a fact is _run_ on that parser by [the conformance suite](conformance.md), _documented_ by Google, _measured_ on the real program and published by others, or _inferred_. Where the documentation and a measurement disagree, the measurement is followed. The default timeout is ${DEFAULT_TIMEOUT_SECONDS} seconds.`,
    ...Object.entries(GENERAL_FACTS).flatMap(([title, facts]) => [
      `## ${title}`,
      formatFactTable(facts),
    ]),
    '## Events',
    `Every payload has ${formatFields(COMMON_FIELDS)}. A version in brackets is the first to have the field.`,
    table(
      ['Event', 'Fires', 'More fields', 'Reply keys', 'Source'],
      EVENTS.map((event) => [
        code(event.name),
        event.fires,
        formatFields(event.fields),
        formatFields(event.reply),
        event.evidence,
      ]),
    ),
    EVENTS.map(({ name, replyGuide }) => `- **${name}:** ${replyGuide}`).join('\n'),
    '### When a handler fails',
    'A handler fails when it exits non-zero, times out or prints an invalid reply.',
    table(
      ['Event', 'Result', 'Older versions'],
      EVENTS.map(({ name, onFailure, legacyOnFailure: legacy }) => [
        code(name),
        onFailure.description,
        legacy ? describeLegacyPolicy(legacy) : '',
      ]),
    ),
    '## What differs between versions',
    'Choose a version with `--agy`, or with the setting `hookbench.agyVersion`.',
    table(
      ['Fact', 'Versions', 'Source'],
      behaviours.map((fact) => [fact.statement, formatVersions(fact), fact.evidence]),
    ),
    '## Known faults',
    'These keep a sound hook from working, and no hook file shows them. `check` and `probe` give one note when the selected version or platform has any that affect your hooks.',
    table(
      ['Fault', 'Versions', 'Source'],
      KNOWN_FAULTS.map((fault) => [fault.statement, formatVersions(fault), fault.evidence]),
    ),
    '## Tools',
    'The app, the IDE and custom agents may still send the older names, so a matcher should name both. Eagerly loaded MCP tools are named `mcp_<server>_<tool>`.',
    table(
      ['Tool', 'Arguments', 'In the default set', 'Other names'],
      TOOLS.filter(({ sample }) => sample).map((tool) => [
        code(tool.name),
        [...Object.keys(tool.sample ?? {}), ...(tool.optional ?? []).map((name) => `${name}?`)]
          .map(code)
          .join(', '),
        formatVersions(tool),
        getAliases(tool).map(code).join(', '),
      ]),
    ),
    `Known by name only: ${TOOLS.filter(({ sample }) => !sample)
      .map(({ name }) => code(name))
      .join(', ')}.`,
  ];
  return { 'docs/reference/antigravity.md': `${sections.join('\n\n')}\n` };
}
