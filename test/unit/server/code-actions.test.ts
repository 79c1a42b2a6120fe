import { describe, expect, it } from 'vitest';
import { Range, type CodeAction } from 'vscode-languageserver';
import { applyEdit } from '../../../src/engine/index';
import { getCodeActions } from '../../../src/server/features/code-actions';
import { getCodeLenses } from '../../../src/server/features/code-lens';
import { getDiagnostics } from '../../../src/server/features/diagnostics';
import { on, prints, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { edit } from '../../support/language';
import { sandbox } from '../../support/sandbox';

type Opened = Awaited<ReturnType<typeof edit>>;

/** The fixes, without the ways to ignore a finding. */
const actionsAt = async ({ document, position, settings }: Opened, only?: string[]) => {
  const range = Range.create(position, position);
  const all = await getCodeActions(document, range, { diagnostics: [], only }, settings);
  return all.filter(({ title }) => !title.startsWith('Ignore '));
};
const after = (opened: Opened, action: CodeAction) =>
  opened.apply(action.edit!.changes![opened.buffer.uri]!);

describe.each([
  ['a clean file', '', '\n'],
  ['a file with a BOM and CRLF', '\uFEFF', '\r\n'],
])('in %s', (_, bom, eol) => {
  const lines = (...all: string[]) => bom + all.join(eol);
  const faulty = lines('{"é😀": {', '  "Stop": [{"command": "true"}‸,]', '},}');

  it('a diagnostic covers exactly the problem', async () => {
    const { document, settings } = await edit(sandbox(), faulty);
    expect(getDiagnostics(document, settings)).toMatchObject([
      { range: Range.create(1, 30, 1, 31), severity: 1, source: 'hookbench' },
      { range: Range.create(2, 1, 2, 2) },
    ]);
  });

  it('a quick fix fixes the problem at the cursor, and "Fix all" every one', async () => {
    const opened = await edit(sandbox(), faulty);
    const [one, all, ...others] = await actionsAt(opened);
    expect(others).toEqual([]);
    expect(one).toMatchObject({ kind: 'quickfix', isPreferred: true });
    expect(after(opened, one!)).toBe(lines('{"é😀": {', '  "Stop": [{"command": "true"}]', '},}'));
    expect(all!.title).toMatch(/^Fix all: 2 auto-fixable problems/);
    expect(after(opened, all!)).toBe(lines('{"é😀": {', '  "Stop": [{"command": "true"}]', '}}'));
  });
});

it('offers only the kinds of action that are asked for', async () => {
  const opened = await edit(sandbox(), '‸{"a": {},}');
  expect(await actionsAt(opened)).toEqual([]);
  expect(await actionsAt(opened, ['refactor'])).toEqual([]);
  expect(await actionsAt(opened, ['source'])).toMatchObject([{ kind: 'source.fixAll.hookbench' }]);
  expect(await actionsAt(await edit(sandbox(), '‸{}'), ['source.fixAll'])).toEqual([]);
});

it('"Fix all" turns a dropped file into a guard that denies', async () => {
  const box = sandbox();
  const script = `#!/bin/sh\n${prints({ decision: 'deny' })}\n`;
  box.write({ 'scripts/guard.sh': Buffer.from(script) });
  const opened = await edit(box, { version: 1, PreToolUse: [{ command: '‸scripts/guard.sh' }] });
  const [action] = await actionsAt(opened, ['source.fixAll']);
  box.write({ [WORKSPACE_HOOKS]: after(opened, action!) });
  await applyEdit({ operations: action!.command!.arguments![0] });
  expect((await replaySample(box, 'PreToolUse')).outcome).toBe('deny');
});

it('a fix that would block calls says so, is not preferred, and is no part of "Fix all"', async () => {
  const opened = await edit(
    sandbox(),
    '{"a":{"PreToolUse":[{"hooks":[{"command":"./gone.sh"}]}]}‸,}',
  );
  expect(await actionsAt(opened)).toMatchObject([
    { title: expect.stringContaining('will be blocked'), isPreferred: false },
  ]);
  expect(await actionsAt(opened, ['source.fixAll'])).toEqual([]);
});

describe('CodeLens', () => {
  const hooks = { '‸a': on('Stop', 'true'), b: { enabled: false } };
  const titles = async (section: object) => {
    const { document, settings } = await edit(sandbox(), hooks, { section });
    return getCodeLenses(document, settings).map(
      ({ command }) => `${command!.title} ${command!.arguments![0].hook}`,
    );
  };

  it('offers to replay a hook that has handlers, and to enable or disable any', async () => {
    expect(await titles({ hasExtension: true })).toEqual(['Replay a', 'Disable a', 'Enable b']);
  });

  it("offers no replay in an editor that can't show one", async () => {
    expect(await titles({})).toEqual(['Disable a', 'Enable b']);
  });
});
