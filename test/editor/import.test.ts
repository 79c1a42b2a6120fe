import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { eventually, eventuallyMatch, inWorkbench, it } from './support/index';

const group = (matcher: string, command: string) => [
  { matcher, hooks: [{ type: 'command', command }] },
];
const files = {
  '.claude/settings.json': {
    hooks: {
      PreToolUse: group('Bash', './guard.sh'),
      PostToolUse: group('Edit|Write', 'echo formatted'),
      SessionEnd: group('', 'true'),
    },
  },
  'guard.sh': '#!/bin/sh\necho "not today" >&2\nexit 2\n',
};

inWorkbench('importing and packaging hooks', { files }, (ide) => {
  it('previews the change and the report, and writes nothing when cancelled', async () => {
    await ide.showContainer('Hookbench');
    await ide.view().getByRole('button', { name: 'Import hooks' }).click();
    await ide.pick('.claude/settings.json');
    await ide.page.locator('.monaco-diff-editor').getByText('claude-01-guard').waitFor();
    await ide.page.getByText(/left\sout\s+SessionEnd/).waitFor();
    await ide.pick('Preview for every workspace');
    await ide.page.locator('.monaco-diff-editor').getByText('claude-global-01-guard').waitFor();
    await ide.pick('Cancel');
    await ide.page.locator('.monaco-diff-editor').waitFor({ state: 'hidden' });
    assert.ok(!existsSync(ide.path('.agents')));
  });

  it('imports, and shows each hook by its original command', async () => {
    await ide.palette('Hooks: Import hooks');
    await ide.pick('.claude/settings.json');
    await ide.pick('into .agents');
    await eventuallyMatch(() => ide.tree(), /claude-01-guard[^]*\.\/guard\.sh/);
    await ide.page.getByText(/Changed\s/).waitFor();
  });

  it('asks again when the source has changed while the question was open', async () => {
    const withStop = (command: string) => ({
      '.claude/settings.json': {
        hooks: { ...files['.claude/settings.json'].hooks, Stop: group('', command) },
      },
    });
    const inDiff = (name: RegExp) =>
      ide.page.locator('.monaco-diff-editor').getByText(name).first();
    ide.write(withStop('date'));
    await ide.palette('Hooks: Import hooks');
    await ide.pick('.claude/settings.json');
    await inDiff(/claude-\d+-date/).waitFor();
    ide.write(withStop('uname'));
    await ide.pick('into .agents');
    await inDiff(/claude-\d+-uname/).waitFor();
    await ide.pick('Cancel');
    assert.doesNotMatch(ide.read('.agents/hooks.json'), /date|uname/);
  });

  it('packages a hook from its row', async () => {
    const row = { file: ide.path('.agents/hooks.json'), hook: 'claude-01-guard' };
    const packing = ide.command('hookbench.packPlugin', row);
    await eventuallyMatch(async () => (await ide.picks()).join(), /claude-01-guard/);
    await ide.page.locator('.quick-input-widget').getByRole('button', { name: 'OK' }).click();
    await ide.page.getByText('A new folder').waitFor();
    await ide.answer('kit');
    await packing;
    assert.equal(ide.read('kit/project/guard.sh'), files['guard.sh']);
    assert.deepEqual(Object.keys(JSON.parse(await ide.activeText())), ['claude-01-guard']);
  });

  it("offers the import as a quick fix for another agent's format", async () => {
    ide.write({ '.agents/hooks.json': { hooks: { BeforeTool: group('replace', 'true') } } });
    await ide.open('.agents/hooks.json');
    await eventually(async () =>
      assert.match(JSON.stringify(await ide.problems()), /written for Gemini CLI/),
    );
    await ide.open('.agents/hooks.json', { after: '"Before' });
    await ide.command('editor.action.quickFix');
    await ide.page.locator('.action-widget').getByText('Import these hooks').waitFor();
    await ide.command('acceptSelectedCodeAction');
    await ide.pick('into .agents');
    await ide.row('gemini-01-true').waitFor();
    assert.match(ide.read('.agents/hooks.gemini.json'), /BeforeTool/);
  });
});

const repository = {
  'plugin.json': { name: 'kit' },
  'hooks.json': {
    gate: { Stop: [{ command: `echo '{"decision":"continue"}'` }] },
    typo: { SessionStart: [{ command: './gone.sh' }] },
  },
};

inWorkbench("a plugin's own repository", { files: repository }, (ide) => {
  it('has its tree and findings, marked as not installed', async () => {
    await ide.showContainer('Hookbench');
    await eventuallyMatch(
      () => ide.tree(undefined, { descriptions: true }),
      /not installed[^]*gate/,
    );
    await ide.open('hooks.json');
    await eventually(async () => assert.match(JSON.stringify(await ide.problems()), /gone\.sh/));
  });
});
