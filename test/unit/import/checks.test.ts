// What `check` says about imported hooks, and about hooks that should have been imported.

import { chmodSync, rmSync } from 'node:fs';
import { expect, test } from 'vitest';
import {
  fixAll,
  getHandlers,
  getOrigins,
  planHandlerChange,
  type Finding,
} from '../../../src/engine/index';
import { applyImport, planImport } from '../../../src/engine/systems/antigravity/index';
import { getCodeActions } from '../../../src/server/features/code-actions';
import { on, WORKSPACE_HOOKS } from '../../support/hooks';
import { edit } from '../../support/language';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';
import { CLAUDE, GEMINI, getFindings, group, imported, runCommand, runImport } from './support';

const RECORD = '.agents/hookbench-bridge/sources/claude.json';
const REFUSES = '#!/bin/sh\necho no >&2\nexit 2\n';
const guard = (command: string, more = {}) => ({ PreToolUse: [group('Bash', command, more)] });
const getRules = async (box: Sandbox) => (await getFindings(box)).map(({ rule }) => rule);

async function importAsIs(files: Files, source = CLAUDE) {
  const box = sandbox(files);
  await applyImport(await planImport({ path: box.path(source) }, box.context()));
  return box;
}

function replaceIn(box: Sandbox, name: string, from: string | RegExp, to: string) {
  box.write({ [name]: box.read(name).replace(from, to) });
}

test('a guard that is no longer executable is an error, with a fix that leaves hooks.json alone', async () => {
  const { box } = await imported(guard('$CLAUDE_PROJECT_DIR/g.sh'), { files: { 'g.sh': REFUSES } });
  expect(await getFindings(box)).toEqual([]);
  chmodSync(box.path('g.sh'), 0o644);
  expect(await getFindings(box)).toMatchObject([
    {
      rule: 'not-executable',
      severity: 'error',
      hook: 'claude-01-g',
      message: '"g.sh" is not executable. Every call that it matches will pass unchecked.',
      fixes: [{ edits: [], actions: [{ kind: 'make-executable', path: box.path('g.sh') }] }],
    },
  ]);
  expect((await runCommand(box, 'ls')).outcome).toBe('pass');
});

test.each([
  ['script-missing', './gone.sh', {}, 'pass'],
  ['script-missing', 'node gone.js', {}, 'pass'],
  ['script-missing', 'python3 gone.py', {}, 'deny'],
  ['script-missing', './gone.sh', { onFailure: 'block' }, 'deny'],
  ['script-missing', 'node', { args: ['${CLAUDE_PROJECT_DIR}/gone.js'] }, 'pass'],
  ['script-path', './inner.sh', {}, 'pass'],
  ['script-crlf', './crlf.sh', {}, 'pass'],
  ['program-not-found', 'no-such-program', {}, 'pass'],
  ['shell-syntax', "echo 'open", {}, 'deny'],
  ['unset-variable', '"$CLAUDE_PLUGIN_ROOT/g.sh"', {}, 'pass'],
])('%s: %s %j has the consequence that a replay shows', async (rule, command, more, outcome) => {
  const box = await importAsIs({
    [CLAUDE]: { hooks: guard(command, more) },
    'crlf.sh': REFUSES.replaceAll('\n', '\r\n'),
    '.agents/inner.sh': REFUSES,
  });
  const findings = await getFindings(box);
  expect(findings).toMatchObject([{ rule }]);
  expect(findings[0]!.message).toMatch(
    outcome === 'pass' ? /will pass unchecked\.$/ : /will be blocked\.$/,
  );
  expect(findings[0]!.fixes.flatMap(({ edits }) => edits)).toEqual([]);
  expect((await runCommand(box, 'ls')).outcome).toBe(outcome);
});

test.each([
  ['./g.sh', {}],
  ['"$TOOLS/g.sh"', { env: { TOOLS: '.' } }],
  ['Get-Thing .\\gone.ps1', { shell: 'powershell' }],
])('a working %s is left alone', async (command, more) => {
  const { box } = await imported(guard(command, more), { files: { 'g.sh': REFUSES } });
  expect(await getFindings(box)).toEqual([]);
});

test('bash syntax is judged by the shell that the bridge uses', async () => {
  const box = sandbox();
  const getRulesFor = async (command: string, shell: string) => {
    box.write({
      [CLAUDE]: { hooks: guard(command, { shell }) },
      'g.sh': '#!/bin/sh\n[[ -n a ]]\n',
    });
    await runImport(box, CLAUDE);
    return getRules(box);
  };
  expect(await getRulesFor('[[ -n a ]]', 'sh')).toEqual(['bash-syntax']);
  expect(await getRulesFor('[[ -n a ]]', 'bash')).toEqual([]);
  expect(await getRulesFor('./g.sh', 'bash')).toEqual(['bash-syntax']);
});

test("a global import's project can't be known, but its home folder can", async () => {
  const hooks = {
    PreToolUse: [group('Bash', '"$CLAUDE_PROJECT_DIR/a.sh"'), group('Bash', '~/b.sh')],
  };
  const box = await importAsIs({ [`~/${CLAUDE}`]: { hooks } }, `~/${CLAUDE}`);
  expect(await getFindings(box)).toMatchObject([
    { rule: 'script-missing', hook: 'claude-user-02-b' },
  ]);
});

const BEFORE = { ...guard('true'), Stop: [group('', 'date')], SessionEnd: [group('', 'true')] };
const SKIPPED = group('TodoWrite', 'true');

test.each(
  [
    ['a command', { ...BEFORE, ...guard('false') }, 'old version of 1 hook'],
    ['a timeout', { ...BEFORE, ...guard('true', { timeout: 9 }) }, 'old version of 1 hook'],
    ['a removed hook', guard('true'), 'old version of 1 hook'],
    ['a new hook', { ...BEFORE, SessionStart: [group('', 'date')] }, "1 new hook doesn't run"],
    ['the order', { Stop: BEFORE.Stop, ...guard('true') }, 'old order'],
  ].flatMap((row) => [
    [...row, false],
    [...row, true],
  ]) as [string, object, string, boolean][],
)('a change to %s in the source asks for another import (%#)', async (_, hooks, says, isEarly) => {
  const { box } = await imported(BEFORE);
  if (isEarly) box.write({ [RECORD]: { ...JSON.parse(box.read(RECORD)), leftOut: undefined } });
  box.write({ [CLAUDE]: { hooks } });
  expect(await getFindings(box)).toMatchObject([
    {
      rule: 'stale-import',
      severity: 'warning',
      message: expect.stringContaining(says),
      suggestion: `Import again: hookbench import ${CLAUDE}`,
      fixes: [{ title: 'Import again', imports: { path: box.path(CLAUDE) } }],
    },
  ]);
  await runImport(box, CLAUDE);
  expect(await getFindings(box)).toEqual([]);
});

test.each([false, true])(
  'other changes to the source are left alone (early record: %s)',
  async (isEarly) => {
    const hooks = { ...BEFORE, PreToolUse: [...BEFORE.PreToolUse, SKIPPED] };
    const { box } = await imported(hooks);
    if (isEarly) box.write({ [RECORD]: { ...JSON.parse(box.read(RECORD)), leftOut: undefined } });
    box.write({
      [CLAUDE]: `\uFEFF${JSON.stringify({ model: 'x', hooks: { ...hooks, SessionEnd: [] } })}\r\n`,
    });
    expect(await getFindings(box)).toEqual([]);
    rmSync(box.path(CLAUDE));
    expect(await getFindings(box)).toEqual([]);
  },
);

test.each(['{"hooks": {', '', '[]'])('a source that has become %j is a warning', async (text) => {
  const { box } = await imported(BEFORE);
  box.write({ [CLAUDE]: text });
  expect(await getFindings(box)).toMatchObject([
    {
      rule: 'stale-import',
      severity: 'warning',
      message: expect.stringContaining('no longer be read'),
    },
  ]);
});

test('importing again keeps a global import global, and finds a plugin', async () => {
  const plugin = '.agents/plugins/kit';
  const box = sandbox({
    [CLAUDE]: { hooks: guard('true') },
    [`${plugin}/.claude-plugin/plugin.json`]: { name: 'kit' },
    [`${plugin}/hooks/hooks.json`]: { hooks: guard('date') },
  });
  await runImport(box, CLAUDE, { global: true });
  await runImport(box, plugin);
  expect(await getFindings(box)).toEqual([]);
  box.write({
    [CLAUDE]: { hooks: guard('false') },
    [`${plugin}/hooks/hooks.json`]: { hooks: guard('false') },
  });
  expect((await getFindings(box)).map(({ suggestion }) => suggestion).sort()).toEqual([
    `Import again: hookbench import ${plugin} --from claude`,
    `Import again: hookbench import ${CLAUDE} --global`,
  ]);
});

test.each([
  ['"timeout": 15', '"timeout": 60', 'still stops it after 5 s'],
  ['"run_command"', '"run_command|write_file"', 'still skips the script for write_file'],
  ['"run_command"', '"*"', 'and other tools'],
  ['claude true', 'claude true --strict', "doesn't get them"],
  ['PreToolUse', 'PostToolUse', 'imported for PreToolUse'],
])('changing %s to %s by hand leads to the source', async (from, to, says) => {
  const { box } = await imported(guard('true', { timeout: 5 }));
  replaceIn(box, WORKSPACE_HOOKS, from, to);
  expect(await getFindings(box)).toMatchObject([
    {
      rule: 'edited-import',
      message: expect.stringContaining(says),
      suggestion: `Make the change in ${CLAUDE}, and import it again.`,
    },
  ]);
});

test.each(['', '*', 'Edit|Write', 'Notebook.*', 'mcp__a__.*', 'Bash|view_file', '^(Read|Task)$'])(
  'the matcher that an import writes for %j is not taken for an edit',
  async (matcher) => {
    const { box } = await imported({ PreToolUse: [group(matcher, 'true')] });
    expect(await getRules(box)).not.toContain('edited-import');
  },
);

test('a narrower matcher works, and the import that resets it says so', async () => {
  const { box } = await imported({ PreToolUse: [group('', 'true')] });
  replaceIn(box, WORKSPACE_HOOKS, '"*"', '"run_command"');
  expect(await getFindings(box)).toEqual([]);
  expect((await runImport(box, CLAUDE)).warnings).toEqual([
    expect.stringContaining('will run for every tool'),
    expect.stringContaining("is replaced by the source's"),
  ]);
});

test('editing an imported handler is refused, and leads to its source or else its record', async () => {
  const { box } = await imported(guard('true'));
  const set = await box.load();
  const ref = getHandlers(set.files)[0]!;
  await expect(planHandlerChange(ref, { timeoutMs: 60_000 }, set)).rejects.toThrow(
    `Make it in ${CLAUDE}.`,
  );
  rmSync(box.path(CLAUDE));
  expect(getOrigins(ref, box.context())).toEqual([box.path(RECORD)]);
});

test.each([
  [CLAUDE, 'PreToolUse', 5000, 'The timeout 5000 is in seconds'],
  [CLAUDE, 'PreToolUse', 995, null],
  [GEMINI, 'BeforeTool', 5, 'The timeout 5 is in milliseconds'],
  [GEMINI, 'BeforeTool', 1_200_000, null],
])(
  'in %s, %s with a timeout of %d is judged by that number',
  async (source, event, timeout, says) => {
    const { box, plan } = await imported({ [event]: [group('', 'true', { timeout })] }, { source });
    const expected = says === null ? [] : [expect.stringContaining(says)];
    expect(plan.hooks[0]!.notes.filter((note) => note.includes('timeout'))).toEqual(expected);
    expect((await getFindings(box)).map(({ message }) => message)).toEqual(expected);
  },
);

const READS_CLAUDE = "#!/bin/sh\njq -r .tool_input.command | grep -q 'rm -rf' && exit 2\nexit 0\n";
const PASTED = { hooks: guard('"$CLAUDE_PROJECT_DIR/g.sh"', { timeout: 5000 }) };

test('a pasted guard still has a warning after every quick fix that edits it', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: PASTED, 'g.sh': READS_CLAUDE });
  const findEdits = (findings: Finding[]) =>
    findings.flatMap(({ fixes }) => fixes).find(({ edits }) => edits.length > 0)?.edits;
  for (const { fixes } of await getFindings(box)) expect(fixes[0]!.title).toMatch(/^Import these/);
  for (let edits; (edits = findEdits(await getFindings(box)));) {
    const text = edits
      .toSorted((a, b) => b.offset - a.offset)
      .reduce(
        (all, it) => all.slice(0, it.offset) + it.content + all.slice(it.offset + it.length),
        box.read(WORKSPACE_HOOKS),
      );
    box.write({ [WORKSPACE_HOOKS]: text });
  }
  expect(await getRules(box)).toEqual(['foreign-protocol']);
});

test('the editor offers the import once and first, and from Fix all unless it runs on save', async () => {
  const box = sandbox({ 'g.sh': READS_CLAUDE });
  const { document, buffer, settings } = await edit(box, { description: 'x', ...PASTED });
  const range = { start: buffer.positionAt(0), end: buffer.positionAt(Infinity) };
  const getCommands = async (request: object, hasExtension = true) =>
    (
      await getCodeActions(
        document,
        range,
        { diagnostics: [], ...request },
        { ...settings, hasExtension },
      )
    ).map(({ command }) => command?.command);
  const IMPORT = 'hookbench.importHooks';
  expect((await getCommands({})).lastIndexOf(IMPORT)).toBe(0);
  expect((await getCommands({ only: ['source.fixAll'], triggerKind: 1 }))[0]).toBe(IMPORT);
  expect(await getCommands({ only: ['source.fixAll'], triggerKind: 2 })).not.toContain(IMPORT);
  expect(await getCommands({}, false)).not.toContain(IMPORT);
  expect((await fixAll(document)).text).not.toContain('hookbench-bridge');
});

test.each([
  ['node g.js', { 'g.js': 'const { tool_input } = JSON.parse(text);' }, true],
  ['python3 g.py', { 'g.py': 'import json\nprint(json.dumps({"hookSpecificOutput": {}}))' }, true],
  ['python3 g.py', { 'g.py': '# TODO: read toolCall\nx = data["tool_input"]' }, true],
  ["grep -q 'tool_input.*rm' && exit 2", {}, true],
  ['node g.js', { 'g.js': 'const args = it.toolCall?.args ?? it.tool_input;' }, false],
  ['node g.js', { 'g.js': '// Claude Code calls it tool_input\nrun();' }, false],
  ['node g.js', { 'g.js': "const { tool_input } = require('./adapt')();" }, false],
  ['python3 g.py', { 'g.py': 'import adapt\nadapt.read()["tool_input"]', 'adapt.py': '' }, false],
  ['node a.js | node g.js', { 'a.js': 'say(it.toolCall)', 'g.js': 'it.tool_input' }, false],
  ['adapt | node g.js', { 'g.js': 'it.tool_input' }, false],
  ['node g.js', { 'g.js': "say({ decision: 'deny', hookSpecificOutput: {} })" }, false],
])("%s with %j speaks only another agent's protocol: %s", async (command, scripts, isForeign) => {
  const files = Object.fromEntries(
    Object.entries(scripts).map(([name, text]) => [`.agents/${name}`, text]),
  );
  const box = sandbox({ [WORKSPACE_HOOKS]: { guard: on('PreToolUse', command) }, ...files });
  expect((await getRules(box)).includes('foreign-protocol')).toBe(isForeign);
});

test.each([
  [{ description: 'x', hooks: guard('${CLAUDE_PLUGIN_ROOT}/g.sh') }, 'another agent'],
  [{ version: 1, hooks: { PreToolUse: [{ type: 'command', bash: './g.sh' }] } }, 'GitHub Copilot'],
])("a plugin's source that may be another agent's gets one hint: %j", async (hooks, agent) => {
  const box = sandbox({ 'plugin.json': { name: 'kit' }, 'hooks.json': hooks });
  expect(await getFindings(box)).toMatchObject([
    { rule: 'foreign-format', severity: 'hint', message: expect.stringContaining(agent) },
  ]);
  box.write({ '.antigravity-plugin/plugin.json': { name: 'kit' } });
  expect((await getFindings(box)).map(({ severity }) => severity)).toContain('error');
});

test("a record with the first release's default timeout for a prompt is not stale", async () => {
  const { box } = await imported({ UserPromptSubmit: [group(undefined, 'true')] });
  expect(box.read(RECORD)).toContain('"timeoutMs": 30000');
  replaceIn(box, RECORD, '30000', '600000');
  replaceIn(box, WORKSPACE_HOOKS, '"timeout": 40', '"timeout": 610');
  expect(await getRules(box)).toEqual([]);
});

test('a missing program blocks every call in Gemini CLI, and check says so', async () => {
  const hooks = { BeforeTool: [group('', './missing.sh')] };
  const box = await importAsIs({ [GEMINI]: { hooks } }, GEMINI);
  expect(JSON.stringify(await getFindings(box))).toContain('will be blocked');
  expect((await runCommand(box, 'ls')).outcome).toBe('deny');
});
