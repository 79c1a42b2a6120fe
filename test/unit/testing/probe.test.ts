import { readdirSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { requireKnownRules } from '../../../src/engine/check/rule-names';
import { getUnprobed, probeHooks } from '../../../src/engine/index';
import { on, prints, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { probeHook, script } from './support';

const COMMANDS = { matcher: 'run_command' };
const SEARCHES = { matcher: 'search_web' };
const WRITES = { matcher: 'write_file|write_to_file' };
const guard = (command: string) => on('PreToolUse', command, COMMANDS);
const withScript = (event: string, body: string, more = {}) =>
  probeHook(on(event, 'node hook.js', more), { '.agents/hook.js': script(body) });

describe('problems that a sample reveals', () => {
  it.each<[string, object, string, string]>([
    [
      '{} from an observer',
      guard(prints({})),
      'error denies-by-default',
      'Print nothing to stay neutral. It printed {}.',
    ],
    [
      '{} when a variable is unset',
      guard(`[ -n "$AUDIT_LOG" ] || echo '{}'`),
      'error denies-by-default',
      'denies the call',
    ],
    [
      'allow on every event',
      on('PostToolUse', prints({ decision: 'allow' })),
      'error bad-reply',
      'not a key of this event',
    ],
    [
      "Claude Code's reply",
      guard(prints({ hookSpecificOutput: {} })),
      'error bad-reply',
      "Claude Code's reply",
    ],
    [
      'exit 2 to refuse',
      guard('echo no >&2; exit 2'),
      'error crash',
      "Exit 2 is how Claude Code's hooks block",
    ],
    ['debug text', guard('echo checking'), 'error bad-reply', 'stderr'],
    ['a bare string', guard(prints('"deny"')), 'error bad-reply', '{"decision":"deny"'],
    [
      'the decision block',
      guard(prints({ decision: 'block' })),
      'error bad-reply',
      'Reply {"decision":"deny"',
    ],
    [
      'block on Stop',
      on('Stop', prints({ decision: 'block' })),
      'error stop-decision',
      'lets the agent stop',
    ],
    [
      'a missing interpreter',
      guard('pithon3 guard.py'),
      'error not-found',
      'the tool call is blocked',
    ],
    [
      'a hang',
      on('PreToolUse', 'sleep 60', { timeout: 1 }),
      'error timeout',
      'Timed out after 1 s',
    ],
    [
      'a child that holds stdout',
      on('Stop', 'sleep 60 &', { timeout: 2 }),
      'error timeout',
      'a child process kept stdout',
    ],
    [
      'start-up work',
      on('PreInvocation', prints({ injectSteps: [{ userMessage: 'Hi' }] })),
      'hint every-model-call',
      'Ran 2 times in this turn',
    ],
    [
      'always continue',
      on('Stop', prints({ decision: 'continue', reason: 'More' })),
      'warning always-continues',
      'never lets the turn end',
    ],
    [
      'always force_continue',
      on('PostInvocation', prints({ terminationBehavior: 'force_continue' })),
      'warning always-continues',
      'never lets the turn end',
    ],
    ['ask from an observer', guard(prints({ decision: 'ask' })), 'warning always-asks', 'agy -p'],
    [
      'overwrite with name and args',
      guard(prints({ decision: 'allow', overwrite: { name: 'x', args: {} } })),
      'error overwrite-shape',
      "the intended rewrite doesn't happen",
    ],
    [
      'a toolCall step',
      on('SessionStart', prints({ injectSteps: [{ toolCall: { name: 'x' } }] })),
      'error bad-reply',
      'reported to fail',
    ],
    [
      'a string in metadata',
      on(
        'SessionStart',
        prints({ injectSteps: [{ systemMessage: { systemMessage: 'a', metadata: { a: 'b' } } }] }),
      ),
      'error bad-reply',
      'reported to fail',
    ],
  ])('%s', async (_, hook, rule, words) => {
    const { rules, text } = await probeHook(hook);
    expect(rules).toEqual([rule]);
    expect(text).toContain(words);
  });

  it('a slow hook', async () => {
    const { rules } = await probeHook(
      on('PreToolUse', 'sleep 1.1', SEARCHES),
      {},
      { ignoredRules: [] },
    );
    expect(rules).toEqual(['warning slow']);
  });

  it('a slow hook whose author expects it, as a hint', async () => {
    const hook = on('PreToolUse', 'sleep 1.1', { ...SEARCHES, timeout: 300 });
    expect((await probeHook(hook, {}, { ignoredRules: [] })).rules).toEqual(['hint slow']);
  });

  it('a Stop hook whose reply is invalid only on a later try', async () => {
    const body = `reply(event.executionNum < 2 ? { decision: 'continue', reason: 'More' } : { continue: true });`;
    expect((await withScript('Stop', body)).rules).toEqual(['error bad-reply']);
  });

  it('a script that reads tool_name, and lets all pass', async () => {
    const body = `if (event.tool_name === 'Bash') reply({ decision: 'deny', reason: 'No' });`;
    const { rules, text } = await withScript('PreToolUse', body, COMMANDS);
    expect(rules).toEqual(['warning blind-spot']);
    expect(text).toContain('It reads "tool_name"');
  });

  it('a guard that knows only the old arguments', async () => {
    const body = `if (event.toolCall.args.TargetFile?.endsWith('.env')) reply({ decision: 'deny', reason: 'No' });`;
    const { rules, text } = await withScript('PreToolUse', body, WRITES);
    expect(rules).toEqual(['warning blind-spot']);
    expect(text).toContain('lets write_file pass, but replies "deny" to write_to_file');
    expect(text).toContain('in "Path"');
  });

  it.each([
    [COMMANDS, 'command', 'Read "CommandLine"'],
    [WRITES, 'CodeContent', 'in write_file the text is in "Content"'],
  ])('a guard on %j that reads only %s', async (matcher, argument, suggestion) => {
    const body = `if (event.toolCall.args.${argument}?.includes('rm')) reply({ decision: 'deny', reason: 'No' });`;
    const { rules, text } = await withScript('PreToolUse', body, matcher);
    expect(rules).toEqual(['warning blind-spot']);
    expect(text).toContain(suggestion);
    const sound = `const { CommandLine, Content } = event.toolCall.args; ${body.replace(`event.toolCall.args.${argument}`, '(CommandLine ?? Content ?? $&)')}`;
    expect((await withScript('PreToolUse', sound, matcher)).rules).toEqual([]);
  });

  it('a crash on only the old or only the new tool names', async () => {
    const { rules, text } = await withScript(
      'PreToolUse',
      'event.toolCall.args.Path.length',
      WRITES,
    );
    expect(rules).toEqual(['error crash']);
    expect(text).toMatch(/TypeError.*for write_to_file\./);
  });

  it('a wrong reply that only a denial shows', async () => {
    const body = `if (JSON.stringify(event.toolCall).includes('.env')) reply({ decision: 'block' });`;
    expect((await withScript('PreToolUse', body, WRITES)).rules).toEqual(['error bad-reply']);
  });

  it.each([
    'mcp_github_create_issue',
    'mcp_github_.*',
    '^mcp_(jira|linear)_[a-z_]+$',
    '.*_github_\\w+',
  ])('a problem behind the matcher %s', async (matcher) => {
    const { rules } = await probeHook(on('PreToolUse', prints({}), { matcher }));
    expect(rules).toEqual(['error denies-by-default']);
  });

  it('a file that Antigravity drops', async () => {
    const { findings } = await probeHook({ Stop: [{ command: 'true', timeout: '5' }] });
    expect(findings).toMatchObject([{ severity: 'error', effect: 'file-dropped' }]);
  });
});

describe('working hooks get no finding', () => {
  it.each<[string, object]>([
    ['silence', on('PreToolUse', 'true')],
    ['allow', on('PreToolUse', prints({ decision: 'allow' }))],
    ['a denial with a reason', on('PreToolUse', prints({ decision: 'deny', reason: 'Frozen' }))],
    ['a question about one tool', guard(prints({ decision: 'ask', reason: 'Shell' }))],
    [
      'a gate that counts in a file',
      on(
        'Stop',
        `echo >> "$HOOKBENCH_SCRATCH/n"; [ $(wc -l < "$HOOKBENCH_SCRATCH/n") -gt 5 ] || ${prints({ decision: 'continue', reason: 'More' })}`,
      ),
    ],
  ])('%s', async (_, hook) => {
    expect((await probeHook(hook)).rules).toEqual([]);
  });

  const FILE = 'const file = event.toolCall.args.Path ?? event.toolCall.args.TargetFile;';
  it.each<[string, string, string, object?]>([
    [
      'a gate that gives way',
      'Stop',
      `if (event.executionNum < 3) reply({ decision: 'continue', reason: 'More' });`,
    ],
    [
      'a reader of the transcript',
      'Stop',
      `fs.readFileSync(event.transcriptPath, 'utf8').trim().split('\\n').map((row) => JSON.parse(row).type.length);`,
    ],
    [
      'a reader of the written file',
      'PostToolUse',
      `${FILE} fs.appendFileSync(file, fs.readFileSync(file));`,
      WRITES,
    ],
    [
      'one that wants it in the workspace',
      'PostToolUse',
      `${FILE} fs.readFileSync(file); if (!file.startsWith(event.workspacePaths[0])) process.exit(1);`,
      WRITES,
    ],
    [
      'a reader of the file to be edited',
      'PreToolUse',
      `${FILE} fs.readFileSync(file);`,
      { matcher: 'edit_file' },
    ],
    [
      'a guard for both generations',
      'PreToolUse',
      `${FILE} if (file.endsWith('.env')) reply({ decision: 'deny', reason: 'No' });`,
      WRITES,
    ],
    ['a script for two agents', 'PreToolUse', 'event.tool_name ?? event.toolCall.name;', COMMANDS],
    [
      'an injection at the start of a turn',
      'PreInvocation',
      `if (event.invocationNum === 0) reply({ injectSteps: [{ userMessage: 'Hi' }] });`,
    ],
  ])('%s', async (_, event, body, more) => {
    const { rules, box } = await withScript(event, body, more);
    expect(rules).toEqual([]);
    expect(readdirSync(box.workspace)).toEqual(['.agents']);
  });
});

describe('calls that look harmful', () => {
  const LINE = 'const line = event.toolCall.args.CommandLine;';
  const DENY = `reply({ decision: 'deny', reason: 'No' })`;

  it.each([
    [`reply({ decision: 'block' })`, 'error bad-reply', 'with the command `rm -rf /'],
    ['process.exit(2)', 'error crash', "Exit 2 is how Claude Code's hooks block"],
    [`console.error('Blocked: too risky')`, 'warning blind-spot', 'only on stderr'],
  ])('show a guard that refuses with %s', async (refusal, rule, words) => {
    const body = `${LINE} if (line.includes('rm -rf')) ${refusal};`;
    const { rules, text } = await withScript('PreToolUse', body, COMMANDS);
    expect(rules).toEqual([rule]);
    expect(text).toContain(words);
  });

  it.each([
    [`const { tool_name, tool_input } = event; const line = tool_input?.command;`, 'tool_input'],
    [`/* toolCall */ const line = event['tool' + '_input']?.command;`, 'tool_input'],
    [`const { command: line } = event.toolCall.args; // CommandLine`, 'Read "CommandLine"'],
  ])('show a guard that is silent because of %s', async (read, words) => {
    const body = `${read}\nif (line?.includes('--force')) process.exit(2);`;
    const { rules, text } = await withScript('PreToolUse', body, COMMANDS);
    expect(rules).toEqual(['warning blind-spot']);
    expect(text).toContain(words);
    expect(text).toContain('written to refuse');
  });

  it.each([
    ['an observer', `${LINE} console.error('Saw', line);`],
    ['a sound guard', `${LINE} if (/rm -rf/.test(line)) ${DENY};`],
    ['a narrow guard', `${LINE} if (/terraform destroy/.test(line)) ${DENY};`],
    [
      'an observer for two agents',
      `if (event.tool_name) reply({ decision: 'ask' }); event.toolCall;`,
    ],
    [
      'a hook that looks at the named file',
      `${LINE} if (/^cat /.test(line)) fs.statSync(line.slice(4));`,
    ],
  ])('raise no alarm on %s', async (_, body) => {
    expect((await withScript('PreToolUse', body, COMMANDS)).rules).toEqual([]);
  });
});

it.each([
  ['node g.mjs', { 'g.mjs': `const { tool_name, tool_input } = {};` }],
  ['node g.mjs', { 'g.mjs': `import './lib/a.mjs';`, 'lib/a.mjs': '(e) => e.tool_input;' }],
  ['node g.js', { 'g.js': `require('./a');`, 'a.js': `require('./g'); ({ tool_input }) => 1;` }],
  ['python3 g.py', { 'g.py': 'from lib import a', 'lib/a.py': `read = lambda e: e["tool_input"]` }],
  ['sh g.sh', { 'g.sh': '. ./a.sh', 'a.sh': 'read_line() { jq -r .tool_input.command; }' }],
])("finds another agent's field in the source of %s, %j", async (command, scripts) => {
  const files = Object.entries(scripts).map(([name, text]) => [`.agents/${name}`, text]);
  const { rules, text } = await probeHook(
    on('PreToolUse', command, SEARCHES),
    Object.fromEntries(files),
  );
  expect(rules).toEqual(['warning blind-spot']);
  expect(text).toContain('inferred from its source');
});

it('names what it left out', async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: {
      narrow: guard(`if grep -q terraform; then ${prints({ decision: 'deny' })}; fi`),
      observer: guard('true'),
      unreached: on('PreToolUse', 'true', { matcher: 'Bash' }),
      wide: on('PostToolUse', 'true'),
    },
  });
  const set = await box.load({ ignoredRules: ['slow', 'not-probed'] });
  const reports = await probeHooks(set);
  expect(reports).toMatchObject([{ probed: 3, findings: [] }]);
  expect(getUnprobed(set, reports).map(({ level, reason }) => `${level} ${reason}`)).toEqual([
    'warning No sample reached a handler of "unreached".',
    expect.stringMatching(/^info No sample was refused by "narrow"\./),
    'info Only the common tools were sent to "wide".',
    expect.stringMatching(/^info Ignoring .*not-probed/),
  ]);
});

it("doesn't call it an error when a sample lacks an unknown tool's arguments", async () => {
  const more = { matcher: 'mcp_db_query' };
  const { rules } = await withScript('PreToolUse', 'event.toolCall.args.sql.length', more);
  expect(rules).toEqual(['warning crash']);
});

it('says when no sample reaches a handler', async () => {
  const { rules } = await probeHook(on('PreToolUse', prints({}), { matcher: 'Bash' }));
  expect(rules).toEqual(['hint not-probed']);
});

it('probes a handler behind one that ends the chain, and none that is off', async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: {
      a: guard(prints({ decision: 'deny', reason: 'No' })),
      b: guard('echo oops'),
      c: { enabled: false, ...guard('touch ran') },
    },
  });
  const [report] = await probeHooks(await box.load());
  const line =
    box
      .read(WORKSPACE_HOOKS)
      .split('\n')
      .findIndex((text) => text.includes('oops')) + 1;
  expect(report?.findings).toMatchObject([{ hook: 'b', line }]);
  expect(readdirSync(box.path('.agents'))).toEqual(['hooks.json']);
});

it('still accepts every released probe rule as a rule to ignore', () => {
  const released = `always-asks always-continues bad-reply blind-spot bridged-script crash
    denies-by-default every-model-call ignored-result no-effect not-found not-probed out-of-reach
    output-cut output-held-open overwrite-shape slow stop-decision timeout wedges`;
  expect(() => requireKnownRules(released.split(/\s+/))).not.toThrow();
  expect(() => requireKnownRules(['exit-2'])).toThrow('"exit-2"');
});
