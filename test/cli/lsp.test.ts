import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { describe, expect, it, onTestFinished } from 'vitest';
import * as lsp from 'vscode-languageserver/node';
import { toUri } from '../../src/server/document';
import { CLI, hookbench } from '../support/cli';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hooks';
import { py } from '../support/python';
import { sandbox, type Sandbox } from '../support/sandbox';

const PATIENCE = { timeout: 30_000 };

const FULL_EDITOR: lsp.ClientCapabilities = {
  workspace: { applyEdit: true },
  textDocument: {
    completion: { completionItem: { snippetSupport: true, documentationFormat: ['markdown'] } },
    hover: { contentFormat: ['markdown'] },
    codeAction: { codeActionLiteralSupport: { codeActionKind: { valueSet: ['quickfix'] } } },
  },
};

/** An editor with none of Hookbench in it, talking to `hookbench lsp`. */
async function connect(
  box: Sandbox,
  args: string[] = [],
  root = box.workspace,
  capabilities: lsp.ClientCapabilities = FULL_EDITOR,
) {
  const server = spawn(process.execPath, [CLI, 'lsp', ...args], { cwd: box.base, env: box.env });
  onTestFinished(() => void server.kill());
  const client = lsp.createProtocolConnection(server.stdout, server.stdin);
  const published = new Map<string, lsp.Diagnostic[]>();
  const edits: lsp.WorkspaceEdit[] = [];
  client.onNotification(lsp.PublishDiagnosticsNotification.type, ({ uri, diagnostics }) => {
    published.set(uri, diagnostics);
  });
  client.onRequest(lsp.ApplyWorkspaceEditRequest.type, ({ edit }) => {
    edits.push(edit);
    return { applied: true };
  });
  const registered: string[] = [];
  client.onRequest(lsp.RegistrationRequest.type, ({ registrations }) => {
    registered.push(...registrations.map(({ method }) => method));
  });
  client.listen();
  await client.sendRequest(lsp.InitializeRequest.type, {
    processId: process.pid,
    rootUri: toUri(root),
    capabilities,
  });
  await client.sendNotification(lsp.InitializedNotification.type, {});

  const open = async (name: string, text = box.read(name)) => {
    const textDocument = { uri: toUri(box.path(name)), languageId: 'json', version: 1, text };
    await client.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
    const findings = () => published.get(textDocument.uri);
    return {
      textDocument,
      findings,
      at: (part: string) => ({
        textDocument,
        position: { line: 0, character: text.indexOf(part) + part.length },
      }),
      expectRules: (rules: string[]) =>
        expect.poll(() => findings()?.map(({ code }) => code), PATIENCE).toEqual(rules),
    };
  };
  const run = ({ command, arguments: given }: lsp.Command) =>
    client.sendRequest(lsp.ExecuteCommandRequest.type, { command, arguments: given });
  return { server, client, published, edits, registered, open, run };
}

describe('hookbench lsp', () => {
  it('gives the findings of check, follows typing, and leaves when told', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: '{"a": {},}' });
    const { server, client, open } = await connect(box, ['--stdio']);
    const { textDocument, findings, expectRules } = await open(WORKSPACE_HOOKS);
    const [checked] = hookbench(box, ['check', '--json']).json().files[0].findings;
    await expectRules([checked.rule]);
    expect(findings()).toMatchObject([
      { message: checked.message, range: { start: { line: 0, character: checked.column - 1 } } },
    ]);

    await client.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
      textDocument: { uri: textDocument.uri, version: 2 },
      contentChanges: [{ range: findings()![0]!.range, text: '' }],
    });
    await expectRules([]);

    await client.sendRequest(lsp.ShutdownRequest.type);
    const exited = once(server, 'exit');
    await client.sendNotification(lsp.ExitNotification.type);
    expect(await exited).toEqual([0, null]);
  });

  it('ignores a finding in the project file, and warns of a misspelt rule in its settings', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: '{"a": {"Stop": [{"command": "./gone"}]}}' });
    const { client, open, run } = await connect(box);
    const { textDocument, findings, expectRules } = await open(WORKSPACE_HOOKS);
    await expectRules(['script-missing']);
    const actions = (await client.sendRequest(lsp.CodeActionRequest.type, {
      textDocument,
      range: findings()![0]!.range,
      context: { diagnostics: [] },
    })) as lsp.CodeAction[];
    expect(actions.slice(-2).map(({ title }) => title)).toEqual([
      'Ignore for this hook (script-missing in "a")',
      'Ignore this rule (script-missing)',
    ]);
    await run(actions.at(-2)!.command!);
    await expectRules([]);
    expect(hookbench(box, ['check']).status).toBe(0);
    box.write({ '.agents/hookbench.json': { version: 1 } });
    await expectRules(['script-missing']);

    const shown = new Promise((resolve) =>
      client.onNotification(lsp.ShowMessageNotification.type, ({ message }) => resolve(message)),
    );
    await client.sendNotification(lsp.DidChangeConfigurationNotification.type, {
      settings: { hookbench: { ignoredRules: ['script-mising'] } },
    });
    expect(await shown).toContain('Did you mean "script-missing"?');
  });

  it('completes, explains and finds scripts', async () => {
    const box = sandbox({ '.agents/g.sh': '' });
    const { client, open } = await connect(box);
    const text = JSON.stringify({ a: on('PreToolUse', 'sh g.sh', { matcher: 'run_command|' }) });
    const { at } = await open(WORKSPACE_HOOKS, text);
    const labels = async (part: string) => {
      const items = await client.sendRequest(lsp.CompletionRequest.type, at(part));
      return (items as lsp.CompletionItem[]).map(({ label }) => label);
    };
    expect(await labels('{"a":{')).toContain('SessionStart');
    expect(await labels('run_command|')).toContain('write_file');
    const hover = await client.sendRequest(lsp.HoverRequest.type, at('PreTool'));
    expect(JSON.stringify(hover)).toContain('Fires before a tool call');
    expect(await client.sendRequest(lsp.DefinitionRequest.type, at('sh g'))).toMatchObject([
      { uri: toUri(box.path('.agents/g.sh')) },
    ]);
  });

  it("runs its own CodeLens and quick fixes, with no help from Hookbench's extension", async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: JSON.stringify({ a: on('Stop', './new.sh') }) });
    const { client, edits, open, run } = await connect(box);
    const { textDocument, findings, expectRules } = await open(WORKSPACE_HOOKS);
    const [lens] = (await client.sendRequest(lsp.CodeLensRequest.type, { textDocument }))!;
    await run(lens!.command!);
    expect(edits[0]!.changes![textDocument.uri]).toMatchObject([{ newText: '"enabled":false,' }]);

    await expectRules(['script-missing']);
    const [create] = (await client.sendRequest(lsp.CodeActionRequest.type, {
      textDocument,
      range: findings()![0]!.range,
      context: { diagnostics: findings()! },
    })) as lsp.CodeAction[];
    await run(create!.command!);
    expect(existsSync(box.path('.agents/new.sh'))).toBe(true);
    await expectRules([]);
  });

  it('gives plain text and commands to an editor that declares nothing more', async () => {
    const box = sandbox();
    const text = '{"a":{"Stop":[{"command":"./new.sh"}],},"b":{}}';
    const ask = async (capabilities: lsp.ClientCapabilities) => {
      const editor = await connect(box, [], box.workspace, capabilities);
      const { textDocument, at } = await editor.open(WORKSPACE_HOOKS, text);
      const { client } = editor;
      const items = await client.sendRequest(lsp.CompletionRequest.type, at('"b":{'));
      const actions = await client.sendRequest(lsp.CodeActionRequest.type, {
        textDocument,
        range: lsp.Range.create(0, 0, 0, text.length),
        context: { diagnostics: [] },
      });
      return {
        ...editor,
        item: (items as lsp.CompletionItem[]).find(({ label }) => label === 'PreToolUse')!,
        hover: (await client.sendRequest(lsp.HoverRequest.type, at('./new')))!.contents,
        lenses: await client.sendRequest(lsp.CodeLensRequest.type, { textDocument }),
        actions: actions as lsp.Command[],
      };
    };

    const full = await ask(FULL_EDITOR);
    expect(full.item).toMatchObject({ insertTextFormat: 2, documentation: { kind: 'markdown' } });
    expect(full.hover).toMatchObject({ kind: 'markdown' });
    expect(full.actions[0]).toMatchObject({ kind: 'quickfix' });

    const plain = await ask({ workspace: { applyEdit: true } });
    expect(JSON.parse(`{${plain.item.textEdit!.newText}}`)).toEqual({
      PreToolUse: [{ matcher: 'run_command', hooks: [{ command: 'exit 0' }] }],
    });
    expect(plain.item.documentation).toMatch(/^Fires before[^`*]+$/);
    expect(plain.hover).toEqual({
      kind: 'plaintext',
      value: expect.stringContaining("Would run .agents/new.sh, which doesn't exist."),
    });
    expect(plain.actions.map(({ title }) => title)).toEqual(full.actions.map(({ title }) => title));
    const find = (word: string) => plain.actions.find(({ title }) => title.includes(word))!;
    await plain.run(find('comma'));
    expect(Object.values(plain.edits[0]!.changes!)).toMatchObject([[{ newText: '' }]]);
    await plain.run(find('Create'));
    expect(existsSync(box.path('.agents/new.sh'))).toBe(true);

    const readOnly = await ask({});
    expect(readOnly.lenses).toEqual([]);
    expect(readOnly.actions.filter(({ title }) => title.includes('the trailing comma'))).toEqual(
      [],
    );
  });

  it('checks again when a script appears, or another hooks file changes', async () => {
    const box = sandbox({ [GLOBAL_HOOKS]: { a: on('Stop', 'sh bin/g.sh') } });
    const { findings, expectRules } = await (await connect(box)).open(GLOBAL_HOOKS);
    await expectRules(['script-missing']);
    box.write({ '~/.gemini/config/bin/g.sh': '' });
    await expectRules([]);
    box.write({ [WORKSPACE_HOOKS]: { a: on('Stop', 'true') } });
    await expect.poll(findings, PATIENCE).toHaveLength(1);
    rmSync(box.path('.agents'), { recursive: true });
    await expectRules([]);
  });

  it('checks again when a program appears on PATH', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: on('Stop', 'new-program') } });
    box.env.PATH = box.path('bin');
    const { expectRules } = await (await connect(box)).open(WORKSPACE_HOOKS);
    await expectRules(['program-not-found']);
    box.write({ 'bin/new-program': '#!/bin/sh\n' });
    await expectRules([]);
  });

  it.each([
    ['reports changes', true],
    ['only reports a save', false],
  ])('finds a new Python file with an editor that %s', async (_, watches) => {
    const box = sandbox({ 'guard.py': py('@hooks.stop\ndef check(args): ...') });
    const capabilities = { workspace: { didChangeWatchedFiles: { dynamicRegistration: watches } } };
    const { client, open, registered } = await connect(box, [], box.workspace, capabilities);
    const { textDocument, expectRules } = await open('guard.py');
    await expectRules(['sdk-registration-not-found']);
    const agent = 'from guard import check\nconfig = LocalAgentConfig(hooks=[check])';
    box.write({ 'app/agent.py': py(agent) });
    await (watches
      ? client.sendNotification(lsp.DidChangeWatchedFilesNotification.type, {
          changes: [{ uri: toUri(box.path('app')), type: lsp.FileChangeType.Created }],
        })
      : client.sendNotification(lsp.DidSaveTextDocumentNotification.type, { textDocument }));
    await expectRules([]);
    expect(registered).toEqual(watches ? ['workspace/didChangeWatchedFiles'] : []);
  });

  it('notices, once typing ends, a change that it does not watch', async () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: { a: on('Stop', './a.sh') } });
    box.write({ '.agents/a.sh': `#!${box.path('~/interpreter')}\n` });
    const { client, open } = await connect(box);
    const { textDocument, expectRules } = await open(WORKSPACE_HOOKS);
    await expectRules(['program-not-found']);
    box.write({ '~/interpreter': '#!/bin/sh\n' });
    await client.sendNotification(lsp.DidChangeTextDocumentNotification.type, {
      textDocument: { uri: textDocument.uri, version: 2 },
      contentChanges: [{ text: `${textDocument.text} ` }],
    });
    await expectRules([]);
  });

  it('takes --workspace, --agy and the settings of the editor', async () => {
    const box = sandbox({
      '.agents/plugins.json': { entries: [{ path: 'odd' }] },
      'odd/plugin.json': {},
      'odd/hooks.json': '\uFEFF{}',
    });
    const args = ['--workspace', box.workspace, '--agy', '1.2.0'];
    const { client, open } = await connect(box, args, box.home);
    const configure = (hookbench: object) =>
      client.sendNotification(lsp.DidChangeConfigurationNotification.type, {
        settings: { hookbench },
      });
    const { expectRules } = await open('odd/hooks.json');
    await expectRules(['encoding']);
    await configure({ agyVersion: '1.5.18' });
    await expectRules([]);
    await configure({ agyVersion: 'newest' });
    await expectRules(['encoding']);
    await configure({ ignoredRules: ['encoding'] });
    await expectRules([]);
  });

  it("says nothing about another tool's file, and clears a file that is closed", async () => {
    const box = sandbox();
    const { client, open } = await connect(box);
    const other = await open('.cursor/hooks.json', '{"version": 1, "hooks": {}}');
    const { textDocument, findings, expectRules } = await open(WORKSPACE_HOOKS, '[]');
    await expect.poll(findings, PATIENCE).toHaveLength(1);
    expect(other.findings()).toBeUndefined();
    expect(await client.sendRequest(lsp.CompletionRequest.type, other.at('"hooks": {'))).toBeNull();
    await client.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument });
    await expectRules([]);
  });

  it('reports the files that are not open, and each once as it opens and closes', async () => {
    const name = '.agents/plugins/a@b/hooks.json';
    const box = sandbox({
      [name]: '{"a": {},}',
      '.agents/plugins/a@b/plugin.json': {},
      [GLOBAL_HOOKS]: { b: on('Stop', 'sh g.sh') },
      [WORKSPACE_HOOKS]: {},
    });
    const { client, published } = await connect(box);
    const expectRules = (rules: string[]) =>
      expect
        .poll(
          () =>
            [...published.values()]
              .flat()
              .map(({ code }) => code)
              .sort(),
          PATIENCE,
        )
        .toEqual(rules);
    await expectRules(['script-missing', 'trailing-comma']);
    box.write({ '~/.gemini/config/g.sh': '' });
    await expectRules(['trailing-comma']);

    symlinkSync(box.path('.agents'), box.path('.agent'));
    // Neovim doesn't escape an @ in a URI.
    const uris = [name, name.replace('.agents', '.agent')].map((path) =>
      toUri(box.path(path)).replace('%40', '@'),
    );
    for (const uri of uris) {
      const textDocument = { uri, languageId: 'json', version: 1, text: '{"a": {}} // b' };
      await client.sendNotification(lsp.DidOpenTextDocumentNotification.type, { textDocument });
      await expectRules(['comment']);
      await client.sendNotification(lsp.DidCloseTextDocumentNotification.type, { textDocument });
      await expectRules(['trailing-comma']);
    }
  });

  it('refuses a workspace that is no folder', () => {
    const { status, stdout, stderr } = hookbench(sandbox(), ['lsp', '--workspace', 'nowhere']);
    expect([status, stdout]).toEqual([2, '']);
    expect(stderr).toContain('nowhere is not a folder');
  });
});
