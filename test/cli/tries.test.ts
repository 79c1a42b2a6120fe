import { describe, expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const GUARD = `if grep -Eq 'push -f|[.]env'; then ${prints({ decision: 'deny', reason: 'No.' })}; fi`;
const withHook = (command = GUARD, event: 'PreToolUse' | 'PreInvocation' = 'PreToolUse') =>
  sandbox({ [WORKSPACE_HOOKS]: { guard: on(event, command) }, 'src/a.txt': '' });

describe('tries', () => {
  test('one gives its trace, with the text exactly as typed', () => {
    const line = `git push -f "a b" 'é' \\ \${workspace} $&`;
    const box = withHook();
    expect(hookbench(box, ['replay', '--command', line]).stdout).toMatch(
      /^PreToolUse run_command → deny/,
    );
    const [replay] = hookbench(box, ['replay', '--command', line, '--json']).json().replays;
    expect(replay.args.CommandLine).toBe(line);
  });

  test('several give a line each, in the order given', () => {
    const args = ['--command', 'git push -f', '--read', '.env', '--command', 'ls\npwd'];
    expect(hookbench(withHook(), ['replay', ...args, '--prompt', 'Hi'])).toMatchObject({
      status: 0,
      stdout: [
        'deny     git push -f  guard: No.',
        'deny     read .env    guard: No.',
        'pass     ls\\npwd',
        'pass     prompt Hi    no hook ran\n',
      ].join('\n'),
    });
  });

  test("a path is absolute, and goes to the selected version's tool", () => {
    const box = withHook();
    const replay = (...args: string[]) =>
      hookbench(box, ['replay', '--read', 'a b', '--write', '~/b', '--json', ...args]).json();
    expect(replay().replays).toMatchObject([
      { tool: 'read_file', args: { Path: box.path('a b') } },
      { tool: 'write_file', args: { Path: `${box.home}/b` } },
    ]);
    expect(replay('--agy', '1.3.0', '--event', 'PostToolUse').replays).toMatchObject([
      { event: 'PostToolUse', tool: 'view_file', args: { AbsolutePath: box.path('a b') } },
      { tool: 'write_to_file', args: { TargetFile: `${box.home}/b` } },
    ]);
  });

  test('a prompt is in the payload and the transcript, and no try sees the state of another', () => {
    const script = `const p = JSON.parse(fs.readFileSync(0)); const mark = process.env.HOOKBENCH_SCRATCH + "/mark";
      console.error(fs.existsSync(mark), p.lastUserInput, fs.readFileSync(p.transcriptPath, "utf8")); fs.writeFileSync(mark, "")`;
    const box = withHook(`node -e '${script}'`, 'PreInvocation');
    const run = hookbench(box, ['replay', '--prompt', 'One', '--prompt', 'Two', '--json']);
    expect(run.json().replays).toMatchObject([
      { steps: [{ stderr: expect.stringMatching(/^false One .*\\nOne\\n/) }] },
      { steps: [{ stderr: expect.stringMatching(/^false Two .*\\nTwo\\n/) }] },
    ]);
  });

  test('a pass says that the hook file did not load', () => {
    const box = sandbox({ [WORKSPACE_HOOKS]: '{ "guard": ' });
    const run = hookbench(box, ['replay', '--command', 'a', '--command', 'b']);
    expect(run.stdout).toMatch(/^pass +a +not every hook was in play/);
    expect(run.stderr.match(/hooks\.json/g)).toHaveLength(1);
  });

  test.each([
    [['--command', 'git', 'push'], /Put quotes around/],
    [['--command', ' '], /command is empty/],
    [['--read', ''], /path to read is empty/],
    [['--command', 'ls', '--last'], /can't be combined with --last/],
    [['--command', 'ls', '--event', 'Stop'], /Stop is not about a tool call/],
    [['--command', 'ls', '--system', 'goldengoose'], /no event for --command/],
    [['--prompt', 'Hi', '--agy', '1.3.0'], /doesn't send hooks the prompt/],
    [['--command', 'ls', '--expect', 'denny'], /Did you mean "deny"/],
    [['--command', 'ls', '--expect', 'pass', '--dry-run'], /cannot be used with/],
  ])('refuses %j', (args, message) => {
    const run = hookbench(withHook(), ['replay', ...args]);
    expect(run).toMatchObject({ status: 2, stdout: '', stderr: expect.stringMatching(message) });
  });
});

describe('--expect', () => {
  const tries = ['replay', '--command', 'git push -f', '--command', 'ls', '--expect'];

  test('exits 1 and marks the line whose outcome is another', () => {
    expect(hookbench(withHook(), [...tries, 'deny'])).toMatchObject({
      status: 1,
      stdout: expect.stringMatching(/^✓ deny .*\n✗ pass .*\n$/),
      stderr: 'hookbench: Expected deny, but 1 of 2 replays had another outcome.\n',
    });
  });

  test('takes a list', () => {
    expect(hookbench(withHook(), [...tries, 'deny, pass'])).toMatchObject({
      status: 0,
      stderr: '',
    });
  });

  test('fails when nothing was replayed', () => {
    const args = ['replay', '--event', 'Stop', '--events', 'PreToolUse', '--expect', 'stop'];
    expect(hookbench(withHook(), args).status).toBe(1);
  });
});
