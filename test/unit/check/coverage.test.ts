import { describe, expect, test } from 'vitest';
import {
  formatTrace,
  getKnownFaults,
  getTraceTone,
  getUnchecked,
  replayEvent,
  type Context,
} from '../../../src/engine/index';
import { createTraceView } from '../../../src/extension/replay/trace-view';
import { buildRows } from '../../../src/extension/views/hook-rows';
import { createScopeTree } from '../../../src/extension/views/tree-model';
import { getViewHeading } from '../../../src/extension/views/unchecked-rows';
import { on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files } from '../../support/sandbox';
import { findingsIn } from '../rules/support';

const OURS = { a: on('Stop', 'true') };
const THEIRS = { hooks: { Stop: [{ hooks: [{ type: 'command', command: 'true' }] }] } };
const CLI = '~/.gemini/antigravity-cli';
const MANIFESTS = { '.agents/plugins/p/plugin.json': {}, [`${CLI}/plugins/q/plugin.json`]: {} };

describe.each([
  ['hooks.json', 'info'],
  ['.gemini/hooks.json', 'warning'],
  ['.gemini/settings.json', 'info'],
  ['.agents/settings.json', 'warning'],
  ['.agents/plugins/p/hooks/hooks.json', 'warning'],
  ['.agents/plugins/p/plugin.json', 'warning'],
  ['~/.gemini/settings.json', 'info'],
  ['~/.gemini/hooks.json', 'warning'],
  [`${CLI}/hooks.json`, 'warning'],
  [`${CLI}/settings.json`, 'warning'],
  [`${CLI}/hooks/hooks.json`, 'warning'],
  [`${CLI}/plugins/q/hooks.json`, 'warning'],
])('hooks only in %s', (path, level) => {
  test("get a finding with the way out, in Antigravity's format", async () => {
    const box = sandbox({
      ...MANIFESTS,
      [path]: /hooks\.json/.test(path) ? OURS : { hooks: OURS },
    });
    expect(getUnchecked(await box.load())).toMatchObject([{ path: box.path(path) }]);
    expect(await findingsIn(box)).toMatchObject([
      { rule: 'misplaced-file', suggestion: expect.stringMatching(/^Move /) },
    ]);
  });

  test("are named with the import, in another agent's format", async () => {
    const box = sandbox({ ...MANIFESTS, [path]: THEIRS });
    expect(getUnchecked(await box.load())).toMatchObject([
      { path: box.path(path), level, reason: expect.stringContaining('hookbench import') },
    ]);
    expect(await findingsIn(box)).toEqual([]);
  });
});

test.each<[Files, string]>([
  [{ '.cursor/hooks.json': { hooks: { stop: [{ command: 'true' }] } } }, "It is Cursor's"],
  [{ '.github/hooks/a.json': { hooks: { preToolUse: [{ bash: 'true' }] } } }, "It is Copilot's"],
  [{ '.codex/hooks.json': THEIRS }, "It is Codex's"],
  [{ '.claude-plugin/plugin.json': {}, 'hooks/hooks.json': THEIRS }, '"hookbench import ."'],
  [{ '.agents/plugins/p/plugin.json': { hooks: './x.json' } }, '"hooks" in a manifest'],
  [{ [`${CLI}/hooks/guard.sh`]: '' }, "doesn't read this folder"],
])('%j is named', async (files, text) => {
  expect(getUnchecked(await sandbox(files).load())).toMatchObject([
    { reason: expect.stringContaining(text) },
  ]);
});

test.each<Files>([
  { '.claude/settings.json': { permissions: {}, hooks: { Stop: [] } } },
  {
    ...MANIFESTS,
    '.agents/plugins/p/hooks.json': OURS,
    '.agents/plugins/p/hooks/hooks.json': THEIRS,
  },
  { [`${CLI}/plugins/q/hooks.json`]: OURS, '~/.gemini/config/plugins/q/plugin.json': {} },
  { [`${CLI}/hooks/a.sh`]: '', [WORKSPACE_HOOKS]: { a: on('Stop', `sh ${CLI}/hooks/a.sh`) } },
])('%j leaves nothing out', async (files) => {
  expect(getUnchecked(await sandbox(files).load())).toEqual([]);
});

test('a dropped file in a plugin that is turned off hides no hook', async () => {
  const box = sandbox({
    '.agents/plugins/p/plugin.json': { disabled: true },
    '.agents/plugins/p/hooks.json': '{,}',
  });
  expect(getUnchecked(await box.load())).toMatchObject([{ level: 'info' }]);
});

describe("Antigravity's own faults", () => {
  const SCRIPTS = { '.agents/all.sh': 'input=$(cat)\n', '.agents/line.sh': 'read -r input\n' };
  const getTexts = async (hook: object, given: Partial<Context>) => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: hook }, ...SCRIPTS });
    const set = await box.load({ platform: 'linux', ...given });
    return getKnownFaults(set).map(({ text }) => text);
  };

  test.each<[Partial<Context>, object, string]>([
    [{ agyVersion: '1.1.9' }, on('Stop', 'true'), 'Stop hooks never run (affects "a")'],
    [{ agyVersion: '1.1.8' }, on('PostToolUse', 'true'), 'null toolCall'],
    [{ agyVersion: '1.1.10' }, on('PreInvocation', 'true'), 'loses injected steps'],
    [{ agyVersion: '1.1.22' }, on('Stop', 'true'), 'API key (reported, not measured)'],
    [{ agyVersion: '1.2.2', platform: 'darwin' }, on('Stop', 'true'), 'No hook runs on macOS'],
    [{ agyVersion: '1.2.7' }, on('Stop', 'true'), '--add-dir'],
    [{ agyVersion: '1.4.6' }, on('Stop', 'true'), 'Application Default Credentials'],
    [{ platform: 'darwin' }, on('Stop', 'sh all.sh'), 'leave stdin open'],
  ])('%j gets one note', async (given, hook, text) => {
    expect(await getTexts(hook, given)).toEqual([expect.stringContaining(text)]);
  });

  test.each<[Partial<Context>, object]>([
    [{}, on('Stop', 'sh all.sh')],
    [{ agyVersion: '1.4.7' }, on('Stop', 'true')],
    [{ platform: 'darwin' }, on('Stop', 'sh line.sh')],
    [{ agyVersion: '1.1.8' }, { enabled: false, ...on('Stop', 'true') }],
  ])('%j gets none for %j', async (given, hook) => {
    expect(await getTexts(hook, given)).toEqual([]);
  });

  test('a note leaves out the faults that affect none of the hooks', async () => {
    const hook = on('PostToolUse', 'true', { matcher: 'run_command' });
    expect(await getTexts(hook, { agyVersion: '1.1.8' })).toEqual([
      expect.not.stringMatching(/Stop|null|macOS/),
    ]);
  });
});

describe('a replay', () => {
  test.each<Files>([
    { '_agents/hooks.json': '{,}' },
    { '.gemini/hooks.json': OURS },
    { [`${CLI}/settings.json`]: THEIRS },
  ])('is not green beside %j', async (files) => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { b: on('PreToolUse', 'true') }, ...files });
    const trace = await replaySample(box, 'PreToolUse');
    expect(formatTrace(trace, box.context())).toContain('pass, but not every hook was in play');
    expect(await createTraceView(trace, box.context())).toMatchObject({
      headline: 'Passed, but not every hook was in play',
      tone: 'caution',
    });
  });

  test("is not green when a guard is skipped for the tool's other name", async () => {
    const guard = on('PreToolUse', 'true', { matcher: 'view_file' });
    const box = sandbox({ [WORKSPACE_HOOKS]: { guard } });
    const toolCall = { name: 'read_file', args: {} };
    const event = { system: 'antigravity', name: 'PreToolUse', payload: { toolCall } };
    expect(getTraceTone(await replayEvent(await box.load(), event))).toBe('caution');
  });

  test("names another agent's file only when it has no hook to run", async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: OURS, '.claude/settings.json': THEIRS });
    expect((await replaySample(box, 'Stop')).notes).toEqual([]);
    const trace = await replaySample(box, 'PreToolUse');
    expect(trace.notes).toMatchObject([{ text: expect.stringContaining("Claude Code's") }]);
    expect(getTraceTone(trace)).toBe('good');
  });
});

describe('the Hooks view', () => {
  const getRows = async (files: Files) =>
    buildRows(await sandbox(files).load(), [], createScopeTree);

  test("ends with another agent's file, which can be imported", async () => {
    const rows = await getRows({ [WORKSPACE_HOOKS]: OURS, '.claude/settings.json': THEIRS });
    expect(rows.at(-1)).toMatchObject({
      label: 'Not checked',
      children: [{ label: '.claude/settings.json', contextValue: ';unchecked;importHooks;' }],
    });
  });

  test('stays empty for the welcome, unless the hooks were meant for Antigravity', async () => {
    expect(await getRows({ '.claude/settings.json': THEIRS })).toEqual([]);
    expect(await getRows({ '.gemini/hooks.json': THEIRS })).toMatchObject([
      { label: 'Not checked', icon: { name: 'warning' } },
    ]);
  });

  test("counts the gaps beside its title, and notes the chosen version's faults", async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: OURS, '_agents/hooks.json': '{,}' });
    expect(getViewHeading(await box.load({ agyVersion: '1.1.9' }))).toEqual({
      description: 'agy 1.1.9 · 1 place not covered',
      message: expect.stringContaining('Stop hooks never run'),
    });
  });
});
