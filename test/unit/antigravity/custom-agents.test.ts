import { describe, expect, it } from 'vitest';
import {
  applyTextEdits,
  createSampleEvent,
  findEvent,
  getHooks,
  HookCache,
  probeHooks,
  replayEvent,
} from '../../../src/engine/index';
import { buildRows } from '../../../src/extension/views/hook-rows';
import { createScopeTree } from '../../../src/extension/views/tree-model';
import { on, prints, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { edit } from '../../support/language';
import { sandbox, type Files } from '../../support/sandbox';
import { findingsIn, verdicts } from '../rules/support';

const AGENT = '.agents/agents/reviewer/agent.md';
const OWN = '.agents/agents/reviewer/guard.json';
const DENY = { strict: on('PreToolUse', prints({ decision: 'deny' })) };
const SHARED = { [WORKSPACE_HOOKS]: { guard: on('PreToolUse', 'true') } };

const define = (lines: string) => `---\nname: reviewer\n${lines}\n---\nReview.\n`;
const withAgent = (lines: string, files: Files = {}) =>
  sandbox({ [AGENT]: define(lines), [OWN]: DENY, ...files });

describe("a custom agent's hook files", () => {
  it.each([
    define('hooks: [guard.json]'),
    define('hooks:\n  - "./guard.json" # ours'),
    `\uFEFF${define('hooks:\n  - guard.json')}`.replaceAll('\n', '\r\n'),
    '---\n{"hooks": ["guard.json", "guard.json"]}\n---\n',
  ])('are listed from %j', async (text) => {
    const box = sandbox({ [AGENT]: text, [OWN]: DENY });
    expect(getHooks((await box.load()).files)).toMatchObject([
      { name: 'strict', scope: 'agent', stateReason: 'Only for the agent "reviewer".' },
    ]);
    expect(await verdicts(box)).toEqual([]);
  });

  it.each([
    '~/.gemini/config/agents/a/agent.md',
    '.agent/agents/a.md',
    '.agents/plugins/p/agents/a.md',
  ])('are found from %s', async (path) => {
    const files = { [path]: define('hooks: [h.json]'), [path.replace(/\w+\.md$/, 'h.json')]: DENY };
    const { files: found } = await sandbox({
      '.agents/plugins/p/plugin.json': {},
      ...files,
    }).load();
    expect(found.map(({ agents }) => agents)).toEqual([['a'], ['a']]);
  });

  it.each([
    define('description: uses hooks: many'),
    define('hooks: []\ninheritCustomizations: true'),
    define('hooks:'),
    `${define('model: pro')}---\nhooks: [gone.json]\n---\n`,
    'Text\n---\nhooks: [gone.json]\n---\n',
  ])('are not seen in %j', async (text) => {
    expect((await sandbox({ ...SHARED, [AGENT]: text }).load()).files).toHaveLength(1);
  });

  it('are checked, whether found, named or in a named folder', async () => {
    const box = withAgent('hooks: [guard.json]', { [OWN]: { a: on('Stop', './gone.sh') } });
    for (const paths of [[], [OWN], ['.']]) {
      expect(await verdicts(box, {}, paths)).toEqual(['error script-missing']);
    }
    expect(await verdicts(box, { workspaces: [box.home] }, [OWN])).toEqual([
      'error script-missing',
    ]);
  });

  it.each(['gaurd.json', OWN])('reports the missing %s at its entry, with a fix', async (entry) => {
    const box = withAgent(`hooks:\n  - ${entry}`);
    const findings = await findingsIn(box, {}, [AGENT]);
    expect(findings).toMatchObject([
      { rule: 'agent-hooks', severity: 'error', line: 4, marks: entry },
    ]);
    box.write({ [AGENT]: applyTextEdits(box.read(AGENT), findings[0]!.fixes[0]!.edits) });
    expect(await verdicts(box)).toEqual([]);
  });

  it.each([
    'hooks:\n  Stop:\n    - command: x',
    'hooks: [{ a: 1 }, guard.json]',
    'hooks: [guard.json]\nrole: Use when: asked',
    'hooks: [/gone.json]',
  ])('warns of %j, and lists no hook', async (lines) => {
    const box = withAgent(lines);
    expect(await verdicts(box)).toEqual(['warning agent-hooks']);
    expect(getHooks((await box.load()).files)).toEqual([]);
  });

  it('are not read from a lone path, which the fix puts in a list', async () => {
    const box = withAgent('hooks: guard.json');
    expect(getHooks((await box.load()).files)).toEqual([]);
    const [finding] = await findingsIn(box);
    box.write({ [AGENT]: applyTextEdits(box.read(AGENT), finding!.fixes[0]!.edits) });
    expect(getHooks((await box.load()).files)).toMatchObject([{ name: 'strict' }]);
  });

  it('suggests no file that is listed already', async () => {
    const findings = await findingsIn(withAgent('hooks: [guard.json, guard2.json]'));
    expect(findings).toMatchObject([{ marks: 'guard2.json', fixes: [] }]);
  });

  it('neither shadow nor repeat other hooks', async () => {
    const box = withAgent('hooks: [guard.json, ../../hooks.json]', { [WORKSPACE_HOOKS]: DENY });
    const hooks = getHooks((await box.load()).files);
    expect(hooks.map(({ scope, state }) => `${scope} ${state}`)).toEqual([
      'workspace active',
      'agent active',
    ]);
    expect(await verdicts(box)).toEqual([]);
  });

  it('are in the tree', async () => {
    const set = await withAgent('hooks: [guard.json]').load();
    expect(buildRows(set, [], createScopeTree)).toMatchObject([
      {
        label: 'Custom agents',
        children: [{ label: AGENT }, { label: OWN, children: [{ label: 'strict' }] }],
      },
    ]);
  });

  it('follow the text in the editor', async () => {
    const box = withAgent('hooks: [guard.json]');
    const definition = await edit(box, define('hooks: [gone‸.json]'), { name: AGENT });
    expect(definition.document.findings).toMatchObject([{ rule: 'agent-hooks' }]);
    expect(await definition.labels()).toEqual([]);
    expect(await (await edit(box, '{"a": {‸}}', { name: OWN })).labels()).toContain('PreToolUse');

    const cache = new HookCache(box.context, () => {});
    const count = async (unsaved = new Map<string, string>()) =>
      (await cache.load(unsaved, { scan: false })).set.files.length;
    expect(await count()).toBe(2);
    expect(await count(new Map([[box.path(AGENT), define('hooks: [later.json]')]]))).toBe(1);
    expect(await count()).toBe(2);
    cache.dispose();
  });
});

describe('an agent that inherits no hooks', () => {
  it('is named in check, in the list and in a replay', async () => {
    const box = withAgent('inheritCustomizations: false', SHARED);
    const said = expect.stringMatching(/inherits no.*inferred/);
    expect(await findingsIn(box)).toMatchObject([{ severity: 'hint', message: said }]);
    expect((await box.load()).files[1]?.description).toEqual(said);
    expect((await replaySample(box, 'PreToolUse')).notes).toMatchObject([{ text: said }]);
  });

  it('is left alone with no other hooks, or when it lists them itself', async () => {
    expect((await withAgent('inheritCustomizations: false').load()).files).toEqual([]);
    const box = withAgent('inheritCustomizations: false\nhooks: [../../hooks.json]', SHARED);
    expect(await verdicts(box)).toEqual([]);
  });
});

describe("replaying a custom agent's hooks", () => {
  const unknown = expect.stringMatching(/"reviewer".*unknown/);

  it('leaves them out of a chain, and says so', async () => {
    const trace = await replaySample(withAgent('hooks: [guard.json]', SHARED), 'PreToolUse');
    expect(trace).toMatchObject({
      outcome: 'pass',
      steps: [{ status: 'ok' }, { status: 'skipped' }],
      notes: [{ level: 'warning', text: unknown }],
    });
  });

  it('runs one that is selected alone', async () => {
    const set = await withAgent('hooks: [guard.json]', SHARED).load();
    const event = createSampleEvent(
      findEvent('PreToolUse').system,
      'PreToolUse',
      null,
      set.context,
    );
    const trace = await replayEvent(set, event, { only: ({ hook }) => hook.name === 'strict' });
    expect(trace).toMatchObject({ outcome: 'deny', notes: [{ text: unknown }] });
  });

  it('probes them', async () => {
    const own = { a: on('PreToolUse', prints({}), { matcher: 'run_command' }) };
    const set = await withAgent('hooks: [guard.json]', { ...SHARED, [OWN]: own }).load();
    const findings = (await probeHooks(set, { hook: 'a' })).flatMap((report) => report.findings);
    expect(findings.map(({ rule }) => rule)).toEqual(['denies-by-default']);
  });
});
