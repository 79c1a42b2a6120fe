import { describe, expect, it } from 'vitest';
import {
  applyTextEdits,
  checkFile,
  formatFinding,
  getHooks,
  openNamedFile,
  planEvent,
} from '../../../src/engine/index';
import { sandbox, type Files } from '../../support/sandbox';
import {
  PROJECT_TEAM_HOOKS as PROJECT,
  team,
  USER_TEAM_HOOKS as USER,
} from '../../support/team-hooks';

const EVENT = 'post_compaction';
const VALID = team(EVENT, { a: 'true' });
const TEXT = JSON.stringify(VALID);

async function getFindings(files: Files) {
  const set = await sandbox(files).load();
  return set.files.flatMap((file) => checkFile(file, set).findings);
}

describe('overrides', () => {
  it("match by event and normalized name, and keep the position of the user's hook", async () => {
    const user = team(EVENT, { first: 'true', ' My  Hook-': 'true', last: 'true' });
    const set = await sandbox({
      [USER]: {
        ...user,
        hooks: { ...user.hooks, ...team('post_teammate_add', { extra: 'true' }).hooks },
      },
      [PROJECT]: team(EVENT, { extra: 'true', my_hook: 'true' }),
    }).load();
    expect(getHooks(set.files).filter(({ state }) => state !== 'active')).toMatchObject([
      {
        name: ' My  Hook-',
        scope: 'global',
        state: 'shadowed',
        enabled: null,
        handlers: [{ timeoutMs: 15_000 }],
      },
    ]);
    expect(planEvent(set, 'goldengoose', EVENT, null).map(({ hook }) => hook.name)).toEqual([
      'first',
      'my_hook',
      'last',
      'extra',
    ]);
  });

  it("don't hide a user's hook that another open project still runs", async () => {
    const box = sandbox({
      [USER]: VALID,
      [`a/${PROJECT}`]: VALID,
      [`b/${PROJECT}`]: team(EVENT, {}),
    });
    const { files } = await box.load({ workspaces: [box.path('a'), box.path('b')] });
    expect(getHooks(files).map(({ state }) => state)).toEqual(['active', 'active']);
  });

  it('count the home folder once when it is the workspace, and not at all with workspaceOnly', async () => {
    const box = sandbox({ [USER]: VALID });
    expect((await box.load({ workspaces: [box.home] })).files).toMatchObject([{ scope: 'global' }]);
    expect((await box.load({ workspaceOnly: true })).files).toEqual([]);
  });
});

describe('findings', () => {
  it('has none for a valid file, however it is laid out', async () => {
    expect(
      await getFindings({
        [PROJECT]: `\r\n${JSON.stringify(VALID, null, '\t').replaceAll('\n', '\r\n')}`,
      }),
    ).toEqual([]);
  });

  it.each([
    ['team-syntax', ''],
    ['team-syntax', TEXT.slice(0, -1)],
    ['team-version', { ...VALID, version: 2 }],
    ['team-shape', []],
    ['team-shape', { version: 1, hooks: { [EVENT]: {} } }],
    ['team-shape', { version: 1, hooks: { [EVENT]: [{ name: 'a' }] } }],
    ['team-shape', { version: 1, hooks: { [EVENT]: [{ command: 'true' }] } }],
  ])('%s is an error where documented: %j', async (rule, file) => {
    const findings = await getFindings({ [PROJECT]: file });
    expect(findings).toMatchObject([{ rule, severity: 'error', effect: 'file-dropped' }]);
    expect(findings[0]!.message).not.toContain('inferred');
  });

  it.each([
    ['team-syntax', `\uFEFF${TEXT}`],
    ['team-syntax', `// mine\n${TEXT}`],
    ['team-unknown-key', team(EVENT, { a: 'true' }, { enabled: false })],
    ['team-name', team(EVENT, { 'a.b': 'true' })],
    ['team-name', team(EVENT, { 'a-b': 'true', A_B: 'true' })],
    ['team-timeout', team(EVENT, { a: 'true' }, { timeout_ms: 120_001 })],
    ['team-timeout', team(EVENT, { a: 'true' }, { timeout_ms: '500' })],
    ['team-shape', TEXT.replace('"name"', '"name":"b","name"')],
  ])('%s is a warning that names its source where inferred: %j', async (rule, file) => {
    expect(await getFindings({ [PROJECT]: file })).toMatchObject([
      {
        rule,
        severity: 'warning',
        effect: 'file-dropped',
        message: expect.stringContaining('inferred from gooselake'),
      },
    ]);
  });

  it.each([
    [TEXT.replace('"version":1,', ''), TEXT],
    [TEXT.replace('{', '{"$schema":"x",'), TEXT],
    [TEXT.replace(EVENT, 'postCompaction'), TEXT],
    [TEXT.replace(']', ',]'), TEXT],
    [
      TEXT.replace('"true"', '"true","timeout_ms":30'),
      TEXT.replace('"true"', '"true","timeout_ms":30000'),
    ],
  ])('fixes %s', async (before, after) => {
    const [finding] = await getFindings({ [PROJECT]: before });
    expect(applyTextEdits(before, finding!.fixes[0]!.edits)).toBe(after);
  });

  it.each([
    [USER, PROJECT],
    [PROJECT, USER],
  ])('an error in %s drops %s too', async (bad, good) => {
    const files = { [bad]: team(EVENT, { b: 'true' }, { enabled: true }), [good]: VALID };
    expect(getHooks((await sandbox(files).load()).files).map(({ state }) => state)).toEqual([
      'dropped',
      'dropped',
    ]);
    expect((await getFindings(files)).map(({ rule }) => rule).sort()).toEqual([
      'team-other-file',
      'team-unknown-key',
    ]);
  });

  it('starts each message with its own problem, and leaves room in a row for the fix', async () => {
    const hooks = [
      { name: 'a', command: 'true', enabled: true, timeout_ms: 30 },
      { name: 'A', command: 'true' },
      { name: 'a.b' },
    ];
    const findings = await getFindings({ [PROJECT]: { version: 2, hooks: { [EVENT]: hooks } } });
    const rows = findings.filter(({ rule }) => rule.startsWith('team-')).map(formatFinding);
    expect(new Set(rows.map((row) => row.split(' ', 3).join(' '))).size).toBe(6);
    expect(rows.filter((row) => row.length > 150)).toEqual([]);
  });

  it("looks scripts up from the project's root", async () => {
    const script = { '.agents/gg/prepare.sh': '#!/bin/sh\necho {}\n' };
    const checkCommand = (command: string) =>
      getFindings({ ...script, [PROJECT]: team('pre_teammate_add', { a: command }) });
    expect(await checkCommand('.agents/gg/prepare.sh')).toEqual([]);
    expect(await checkCommand('./prepare.sh')).toMatchObject([
      {
        rule: 'script-path',
        severity: 'error',
        message: expect.stringContaining('no teammate can be added'),
        suggestion: expect.stringContaining('.agents/gg/prepare.sh'),
      },
    ]);
  });

  it('checks a file outside the known locations by its content alone', async () => {
    const box = sandbox({ 'team-hooks.json': team(EVENT, { a: './missing.sh' }) });
    const { file, set } = await openNamedFile(box.path('team-hooks.json'), box.context());
    expect(checkFile(file, set)).toMatchObject({
      system: 'goldengoose',
      loads: true,
      findings: [],
    });
  });
});

it("leaves the user's hook active while an open project has no file to override it", async () => {
  const file = { version: 1, hooks: { post_compaction: [{ name: 'note', command: 'echo {}' }] } };
  const box = sandbox({
    'a/.agents/gg/team-hooks.json': file,
    'b/README.md': '',
    '~/.agents/gg/team-hooks.json': file,
  });
  const getStates = async (...roots: string[]) => {
    const { files } = await box.load({ workspaces: roots.map((root) => box.path(root)) });
    return files.flatMap(({ hooks }) => hooks.map(({ state }) => state));
  };
  expect(await getStates('a')).toEqual(['active', 'shadowed']);
  expect(await getStates('a', 'b')).toEqual(['active', 'active']);
});
