import { expect, test } from 'vitest';
import { replaySample } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import {
  callTool,
  CLAUDE,
  CODEX,
  getFindings,
  GEMINI,
  group,
  moveWorkspace,
  runCommand,
  runImport,
  script,
  snapshotFolder,
} from './support';

const specific = (fields: string) =>
  `say({ hookSpecificOutput: { hookEventName: input.hook_event_name, ${fields} } })`;
const CLAUDE_LIKE = {
  events: { tool: 'PreToolUse', stop: 'Stop', prompt: 'UserPromptSubmit' },
  shell: 'Bash',
  deny: specific(`permissionDecision: 'deny', permissionDecisionReason: 'no secrets'`),
  rewrite: specific(
    `permissionDecision: 'allow', updatedInput: { ...input.tool_input, command: 'npm publish --dry-run' }`,
  ),
  hold: 'block',
};
const AGENTS = [
  {
    ...CLAUDE_LIKE,
    title: 'Claude Code',
    source: CLAUDE,
    root: '"$CLAUDE_PROJECT_DIR"',
    files: 'Edit|Write',
    path: 'input.tool_input.file_path',
  },
  {
    ...CLAUDE_LIKE,
    title: 'Codex',
    source: CODEX,
    root: '.',
    files: 'apply_patch',
    path: '/ File: (.*)/.exec(input.tool_input.command)[1]',
  },
  {
    title: 'Gemini CLI',
    source: GEMINI,
    root: '$GEMINI_PROJECT_DIR',
    events: { tool: 'BeforeTool', stop: 'AfterAgent', prompt: 'BeforeAgent' },
    shell: 'run_shell_command',
    files: 'write_file|replace',
    path: 'input.tool_input.file_path',
    deny: `say({ decision: 'deny', reason: 'no secrets' })`,
    rewrite: specific(`tool_input: { command: 'npm publish --dry-run' }`),
    hold: 'deny',
  },
];

test.each(AGENTS)(
  'scripts for $title do what they meant, in a clone elsewhere',
  async (agent) => {
    const run = (name: string) => `${agent.root}/scripts/${name}`;
    const box = sandbox({
      'scripts/guard.sh': `#!/bin/sh\ngrep -q '"command":"git push -f' /dev/stdin || exit 0\necho no force >/dev/stderr\necho pushes >/dev/stderr\nexit 2\n`,
      'scripts/secrets.cjs': script(`if (${agent.path}.endsWith('.env')) ${agent.deny};`),
      'scripts/rewrite.cjs': script(
        `if (input.tool_input.command === 'npm publish') ${agent.rewrite};`,
      ),
      'scripts/gate.cjs': script(
        `if (!input.stop_hook_active) say({ decision: '${agent.hold}', reason: 'run the tests' });`,
      ),
      'scripts/context.cjs': script(
        specific(`additionalContext: (input.prompt ?? input.source) + ' in ' + process.cwd()`),
      ),
      [agent.source]: {
        hooks: {
          [agent.events.tool]: [
            group(agent.shell, run('guard.sh')),
            group(agent.files, run('secrets.cjs')),
            group(agent.shell, run('rewrite.cjs')),
          ],
          [agent.events.stop]: [group(undefined, run('gate.cjs'))],
          [agent.events.prompt]: [group(undefined, run('context.cjs'))],
          SessionStart: [group('startup', run('context.cjs'))],
        },
      },
    });
    const source = box.read(agent.source);
    expect((await runImport(box, agent.source)).agentTitle).toBe(agent.title);
    expect(box.read(agent.source)).toBe(source);
    expect(Object.values(snapshotFolder(box.workspace)).join()).not.toContain(box.base);

    const clone = moveWorkspace(box);
    const replay = (event: string, payload = {}, agyVersion: string | null = null) =>
      replaySample(box, event, { payload, workspaces: [clone], agyVersion });
    expect(await getFindings(box, clone)).toEqual([]);

    expect(await runCommand(box, 'git push -f', clone)).toMatchObject({
      outcome: 'deny',
      reason: 'no force\npushes',
    });
    expect(await runCommand(box, 'npm publish', clone)).toMatchObject({
      outcome: 'pass',
      args: { CommandLine: 'npm publish --dry-run', WaitMsBeforeAsync: 5000 },
    });
    for (const [tool, key] of [
      ['write_file', 'Path'],
      ['multi_replace_file_content', 'TargetFile'],
    ] as const) {
      expect(await callTool(box, tool, { [key]: `${clone}/.env` }, clone)).toMatchObject({
        outcome: 'deny',
        reason: 'no secrets',
      });
    }
    expect((await callTool(box, 'edit_file', {}, clone)).outcome).toBe('pass');

    // A host this old doesn't name the event.
    expect(await replay('Stop', {}, '1.4.0')).toMatchObject({
      outcome: 'continue',
      reason: 'run the tests',
    });
    expect((await replay('Stop', { executionNum: 1 })).outcome).toBe('stop');

    expect((await replay('SessionStart')).injected).toEqual([
      { userMessage: `startup in ${clone}` },
    ]);
    const lastUserInput = '<USER_REQUEST>\nhello\n</USER_REQUEST>';
    expect((await replay('PreInvocation', { lastUserInput })).injected).toEqual([
      { userMessage: `hello in ${clone}` },
    ]);
    expect((await replay('PreInvocation', { invocationNum: 1 })).injected).toEqual([]);
  },
  180_000,
);
