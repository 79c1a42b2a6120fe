import { describe, expect, it } from 'vitest';
import { getCodeLenses } from '../../../src/server/features/code-lens';
import { getDiagnostics } from '../../../src/server/features/diagnostics';
import { on } from '../../support/hooks';
import { edit } from '../../support/language';
import { sandbox } from '../../support/sandbox';

const section = { hasExtension: true };

describe("goldengoose's team-hooks.json", () => {
  const name = '.agents/gg/team-hooks.json';
  const open = (hooks: string) =>
    edit(sandbox({ [name]: {}, 'prepare.sh': '' }), `{"version": 1, "hooks": {${hooks}}}`, {
      name,
      section,
    });
  const handler = (members: string) => open(`"post_compaction": [{"name": "a", ${members}}]`);

  it('completes events and keys, and paths from the project root', async () => {
    expect(await (await open('‸')).labels()).toContain('pre_teammate_add');
    expect(await (await handler('‸')).labels()).toEqual(['command', 'timeout_ms']);
    expect(await (await handler('"command": "sh ‸"')).labels()).toContain('prepare.sh');
  });

  it('explains events, commands and timeouts', async () => {
    expect(await (await open('"post_‸compaction": []')).hover()).toMatch(/^Fires /);
    expect(await (await handler('"command": "sh ‸prepare.sh"')).hover()).toMatch(
      /^Runs \[`prepare/,
    );
    expect(await (await handler('"command": "true", "timeout_ms": ‸500')).hover()).toContain(
      '500 ms',
    );
  });

  it("explains a failure's effect, in the user's file too", async () => {
    const name = '~/.agents/gg/team-hooks.json';
    const content = { version: 1, hooks: { 'pre_team‸mate_add': [] } };
    const opened = await edit(sandbox({ [name]: {} }), content, { name, section });
    expect(await opened.hover()).toMatch(/A failure blocks the add/);
  });

  it('has findings, and no Disable CodeLens', async () => {
    const { document, settings } = await handler('"command": "sh ‸gone.sh"');
    expect(getDiagnostics(document, settings)).toMatchObject([{ code: 'script-missing' }]);
    expect(getCodeLenses(document, settings)).toMatchObject([{ command: { title: 'Replay' } }]);
  });
});

describe('a Python file', () => {
  const open = (text: string) => edit(sandbox({ 'a.py': '' }), text, { name: 'a.py', section });

  it('with hooks has findings and a Replay CodeLens, and nothing else', async () => {
    const opened = await open(
      'from google.antigravity.hooks import hooks\r\n@hooks.pre_turn\r\ndef gr‸eet(prompt): pass\r\n',
    );
    expect(getDiagnostics(opened.document, opened.settings)).not.toEqual([]);
    expect(getCodeLenses(opened.document, opened.settings)).toMatchObject([
      { range: { start: { line: 2, character: 4 } }, command: { title: 'Replay' } },
    ]);
    expect([await opened.labels(), await opened.hover()]).toEqual([[], undefined]);
  });

  it('without hooks is left alone', async () => {
    expect((await open('print("hello")‸')).document).toBeNull();
  });
});

it('a settings file that holds hooks has that finding, and no completions', async () => {
  const name = '.gemini/settings.json';
  const box = sandbox({ [name]: {} });
  const hooks = JSON.stringify({ guard: on('PreToolUse', 'true', { matcher: 'run_command' }) });
  const opened = await edit(box, `{‸"hooks": ${hooks}}`, { name });
  expect(getDiagnostics(opened.document, opened.settings)).toMatchObject([
    { code: 'misplaced-file' },
  ]);
  expect(await opened.labels()).toEqual([]);
  expect((await edit(box, '{‸"theme": "dark"}', { name })).document).toBeNull();
});
