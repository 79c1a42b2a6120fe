import { rmSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { formatDiffProgress } from '../../../src/engine/index';
import { commitAll } from '../../support/git';
import { GLOBAL_HOOKS, on, prints, WORKSPACE_HOOKS as HOOKS } from '../../support/hooks';
import { py, PYTHON, SKIPS_SDK } from '../../support/python';
import { compare, DENY, onSearch, repository, SCRIPT, SEARCH, WEAKER_SEARCH } from './support';

const decides = (decision: string) => onSearch(prints({ decision }));
const TESTS = '.agents/hook-tests/guard.json';

describe('verdicts', () => {
  it('lists what a script stops no longer, and what it stops now, with no tests', async () => {
    const script = (denied: string, asked: string) =>
      `case "$(cat)" in *'"${denied}'*) ${DENY};; *${asked}*) ${prints({ decision: 'ask' })};; esac`;
    const box = repository({
      [HOOKS]: { guard: on('PreToolUse', 'sh guard.sh') },
      [SCRIPT]: script('git reset --hard', 'migrations/'),
    });
    box.write({ [SCRIPT]: script('npm publish', 'nothing-at-all') });
    const diff = await compare(box);
    expect(diff.rows).toEqual([
      'weaker  deny → pass  git reset --hard no-such-ref  guard',
      'weaker  ask → pass  write migrations/no-such-file.sql  guard',
      'stricter  pass → deny  npm publish ./no-such-package  guard',
    ]);
    expect(diff.compared).toBeGreaterThan(150);
    expect(diff.gaps).toEqual([]);
    expect(diff.changes[0]?.location).toEqual({ path: box.path(SCRIPT) });
  });

  it.each([
    ['deny', 'ask', 'weaker'],
    ['force_ask', 'ask', 'weaker'],
    ['ask', 'deny', 'stricter'],
  ])('%s to %s is %s', async (before, after, direction) => {
    const box = repository({ [HOOKS]: { guard: decides(before) } });
    box.write({ [HOOKS]: { guard: decides(after) } });
    expect((await compare(box)).rows).toEqual([
      `${direction}  ${before} → ${after}  ${SEARCH}  guard`,
    ]);
  });

  it('says that a hook which blocks a call now fails', async () => {
    const box = repository({ [HOOKS]: { guard: decides('deny') } });
    box.write({ [HOOKS]: { guard: onSearch('exit 1') } });
    expect((await compare(box)).changes).toMatchObject([
      {
        summary: 'the hook "guard" now fails on every event',
        detail: expect.stringContaining('status 1'),
      },
      { before: 'deny', after: 'blocked', direction: 'other', detail: 'The hook now fails.' },
    ]);
  });

  it('lists a hook that now fails where no verdict shows it', async () => {
    const box = repository({ [HOOKS]: { log: on('Stop', 'true') } });
    box.write({ [HOOKS]: { log: on('Stop', 'exit 1') } });
    expect((await compare(box)).rows).toEqual([
      'other  hook  the hook "log" now fails on every event',
    ]);
  });

  it('shows a changed rewrite and a changed message', async () => {
    const hooks = (text: string) => ({
      steer: onSearch(prints({ decision: 'allow', overwrite: { query: text } })),
      context: on('SessionStart', prints({ injectSteps: [{ ephemeralMessage: text }] })),
    });
    const box = repository({ [HOOKS]: hooks('old') });
    box.write({ [HOOKS]: hooks('new') });
    const { changes } = await compare(box);
    expect(changes.map(({ kind, hook, detail }) => [kind, hook, detail]).sort()).toEqual([
      ['message', 'context', '"old" → "new"'],
      ['rewrite', 'steer', 'query: "old" → "new"'],
    ]);
  });

  it("sends both revisions' tests, with the events that come before one", async () => {
    const script = (pattern: string) =>
      `case "$(cat)" in ${pattern}) test -e "$HOOKBENCH_SCRATCH/seen" && ${DENY};; esac; true`;
    const tests = (query: string) => ({
      version: 1,
      tests: [
        {
          name: `stops ${query}`,
          before: [{ event: 'SessionStart' }],
          event: 'PreToolUse',
          payload: { toolCall: { name: 'search_web', args: { query } } },
          expect: { outcome: 'deny' },
        },
      ],
    });
    const box = repository({
      [HOOKS]: {
        guard: {
          ...onSearch('sh guard.sh'),
          ...on('SessionStart', ': >"$HOOKBENCH_SCRATCH/seen"'),
        },
      },
      [SCRIPT]: script('*alpha*'),
      [TESTS]: tests('alpha'),
    });
    box.write({ [SCRIPT]: script('*omega*'), [TESTS]: tests('omega') });
    expect((await compare(box)).rows).toEqual([
      'weaker  deny → pass  search_web alpha, in the test "stops alpha"  guard',
      'stricter  pass → deny  search_web omega, in the test "stops omega"  guard',
    ]);
  });

  it('sends Stop once to each side, and PostToolUse once for all the tools of a handler', async () => {
    const hooks = (reply: object) => ({
      gate: on('Stop', `echo stop >>"$HOME/runs"; ${prints(reply)}`),
      lint: on('PostToolUse', 'echo lint >>"$HOME/runs"', { matcher: '*' }),
    });
    const box = repository({
      [HOOKS]: hooks({ decision: 'continue', reason: 'Tests fail.' }),
      '.gitignore': 'notes.txt',
      'notes.txt': '',
    });
    box.write({ [HOOKS]: hooks({}) });
    expect((await compare(box)).rows).toEqual(['weaker  continue → stop  Stop  gate']);
    expect(box.read('~/runs')).toBe('lint\nlint\nstop\nstop\n');
  });

  it('sends calls side by side, and reports its progress', async () => {
    // Each call waits until the other has started.
    const wait =
      'echo >>"$HOME/started"; until [ $(wc -l <"$HOME/started") -ge 2 ]; do sleep 0.02; done';
    const box = repository({
      [HOOKS]: { guard: onSearch(wait, { matcher: 'search_web|list_permissions' }) },
    });
    box.write({ 'README.md': '' });
    const stages: string[] = [];
    const diff = await compare(box, { onProgress: (it) => stages.push(formatDiffProgress(it)) });
    expect(diff).toMatchObject({ compared: 2, rows: [], gaps: [] });
    expect([...new Set(stages)]).toEqual(['Copying both versions', 'Sending event 1 of 2']);
  });

  it('compares goldengoose hooks', async () => {
    const path = '.agents/gg/team-hooks.json';
    const hooks = (command: string) => ({
      version: 1,
      hooks: { pre_teammate_add: [{ name: 'team', command }] },
    });
    const box = repository({ [path]: hooks('exit 1') });
    box.write({ [path]: hooks('echo {}') });
    expect((await compare(box)).changes).toMatchObject([
      { system: 'goldengoose', event: 'pre_teammate_add', direction: 'weaker', hook: 'team' },
    ]);
  });

  const agent = (word: string) =>
    py(`@hooks.pre_tool_call_decide
def guard(call):
    return types.HookResult(allow="${word}" not in str(call.args))
config = LocalAgentConfig(hooks=[guard], policies=[policy.allow("*")])`);

  it.skipIf(SKIPS_SDK)('compares the hooks of an SDK agent', async () => {
    const box = repository({ 'agent.py': agent('mkfs') });
    box.write({ 'agent.py': agent('nothing at all') });
    expect((await compare(box, { jobs: 1 }, { python: PYTHON })).rows).toEqual([
      'weaker  deny → pass  run_command mkfs.ext4 /dev/no-such-disk  guard',
    ]);
  });

  it("compares the other hooks when an SDK agent's can't start", async () => {
    const box = repository({ 'agent.py': agent('a'), [HOOKS]: { guard: decides('deny') } });
    box.write({ [HOOKS]: { guard: onSearch('true') } });
    const diff = await compare(box, {}, { python: box.path('no-python') });
    expect(diff.rows).toEqual([WEAKER_SEARCH]);
    expect(diff.gaps).toEqual([
      expect.stringMatching(/^warning: agent.py. Python SDK hooks could not/),
    ]);
  });
});

describe('whole hooks', () => {
  const quiet = onSearch('true');

  it.each([
    ['removed', {}],
    ['turned off', { guard: { enabled: false, ...quiet } }],
    ['dropped', '{ "guard": '],
    ['dropped', { guard: quiet, other: { Stop: 5 } }],
  ])('a guard that was %s is weaker, even if no event shows it', async (verb, now) => {
    const box = repository({ [HOOKS]: { guard: quiet } });
    box.write({ [HOOKS]: now });
    const diff = await compare(box);
    expect(diff.rows[0]).toBe(`weaker  hook  the hook "guard" was ${verb}`);
    expect(diff.changes[0]).toMatchObject({ event: 'PreToolUse', before: 'pass', after: 'pass' });
  });

  it('lists a deleted hooks file, and a new one that is not committed yet', async () => {
    const box = repository({ 'README.md': '' });
    box.write({ [HOOKS]: { guard: decides('deny') } });
    expect((await compare(box)).rows).toEqual([
      'stricter  hook  the hook "guard" was added',
      `stricter  pass → deny  ${SEARCH}  guard`,
    ]);
    commitAll(box.workspace);
    rmSync(box.path('.agents'), { recursive: true });
    expect((await compare(box)).rows).toEqual([
      'weaker  hook  the hook "guard" was removed',
      WEAKER_SEARCH,
    ]);
  });

  it("doesn't call a rename, or the loss of a hook that guards nothing, weaker", async () => {
    const box = repository({
      [HOOKS]: { guard: decides('deny'), log: on('SessionStart', 'true') },
    });
    box.write({ [HOOKS]: { shield: decides('deny') } });
    const diff = await compare(box);
    expect(diff.rows).toEqual([
      'other  hook  the hook "guard" was renamed to "shield"',
      'other  hook  the hook "log" was removed',
    ]);
    expect(diff.gaps).toEqual([]);
  });

  it('says that the script of a renamed hook was edited too', async () => {
    const box = repository({ [HOOKS]: { guard: onSearch('sh guard.sh') }, [SCRIPT]: '# guard' });
    box.write({ [HOOKS]: { gate: onSearch('sh gate.sh') }, '.agents/gate.sh': '# gate' });
    expect((await compare(box)).changes).toMatchObject([{ direction: 'other', detail: null }]);
    box.write({ '.agents/gate.sh': 'true' });
    expect((await compare(box)).changes).toMatchObject([{ detail: 'Its script was edited too.' }]);
  });

  it('lists a tool that a matcher has lost, and an event that a hook has lost', async () => {
    const stop = on('Stop', 'true');
    const both = onSearch('true', { matcher: 'search_web|mcp_db_query' });
    const box = repository({ [HOOKS]: { a: { ...both, ...stop }, b: { ...quiet, ...stop } } });
    box.write({ [HOOKS]: { a: quiet, b: stop } });
    expect((await compare(box)).rows).toEqual([
      'weaker  hook  the hook "a" no longer runs on "mcp_db_query"',
      'weaker  hook  the hook "b" no longer runs on "PreToolUse"',
      'other  hook  the hook "a" no longer runs on "Stop"',
    ]);
  });

  it("compares a project below the workspace, and a custom agent's hooks, on their own", async () => {
    const files = (command: string) => ({
      [`packages/app/${HOOKS}`]: { guard: onSearch(command) },
      '.agents/agents/reviewer/hooks.json': { guard: onSearch(command) },
    });
    const box = repository({
      ...files(DENY),
      '.agents/agents/reviewer/agent.md':
        '---\nname: reviewer\ndescription: Reviews\nhooks:\n  - hooks.json\n---\n',
      [HOOKS]: { all: decides('deny') },
      [`packages/old/${HOOKS}`]: { other: quiet },
    });
    box.write(files('true'));
    const diff = await compare(box);
    expect(diff.rows).toEqual([
      `${WEAKER_SEARCH} in the agent "reviewer"`,
      `${WEAKER_SEARCH} in packages/app`,
    ]);
    expect(diff.gaps).toEqual([
      expect.stringMatching(/^info: packages\/old\. It has hooks of its own/),
    ]);
  });
});

describe('global hooks', () => {
  it("leaves out one that would hide the project's change, unless asked", async () => {
    const box = repository({
      [GLOBAL_HOOKS]: { all: decides('deny') },
      [HOOKS]: { guard: decides('deny') },
    });
    box.write({ [HOOKS]: { guard: onSearch('true') } });
    const diff = await compare(box);
    expect(diff.rows).toEqual([WEAKER_SEARCH]);
    expect(diff.gaps).toEqual([expect.stringMatching(/^info: ~.*"all" is the same on both sides/)]);

    const withGlobal = await compare(box, { includesGlobal: true });
    expect(withGlobal.rows).toEqual([]);
    expect(withGlobal.gaps.join()).toContain('"guard" didn\'t run, because another hook decided');
    expect(withGlobal.summary).not.toContain('No changes');
  });

  it.each([
    [{ enabled: false }, 'was turned off'],
    [onSearch('true'), 'now overrides your global hook'],
  ])('sees that the project has put %j in the place of one', async (guard, verb) => {
    const box = repository({ [GLOBAL_HOOKS]: { guard: decides('deny') }, 'README.md': '' });
    box.write({ [HOOKS]: { guard } });
    expect((await compare(box)).rows).toEqual([
      `weaker  hook  the hook "guard" ${verb}`,
      WEAKER_SEARCH,
    ]);
  });

  it("runs each side's version of a script that one names in the repository", async () => {
    const box = repository({ [SCRIPT]: DENY });
    box.write({ [GLOBAL_HOOKS]: { guard: onSearch(`sh "${box.path(SCRIPT)}"`) }, [SCRIPT]: '' });
    expect((await compare(box)).rows).toEqual([WEAKER_SEARCH]);
  });
});

describe('a result with no changes', () => {
  const counting = { [HOOKS]: { guard: onSearch('sh guard.sh') }, [SCRIPT]: 'echo >>"$HOME/runs"' };

  it('runs nothing if no file differs', async () => {
    const box = repository({ ...counting, '~/runs': '' });
    expect(await compare(box)).toMatchObject({ compared: 1, skipped: 1, rows: [], gaps: [] });
    expect(box.read('~/runs')).toBe('');
  });

  it('runs a hook if any file differs, since it may read that file', async () => {
    const box = repository({
      [HOOKS]: { guard: onSearch('cat ../docs/*.txt') },
      'docs/reply.txt': '{"decision":"deny"}',
    });
    box.write({ 'docs/reply.txt': '' });
    expect((await compare(box)).rows).toEqual([WEAKER_SEARCH]);
  });

  it('says that a script was edited', async () => {
    const box = repository(counting);
    box.write({ [SCRIPT]: '# Nothing' });
    const diff = await compare(box);
    expect(diff.summary).toMatch(/^1 event compared with HEAD. They show no change, but/);
    expect(diff.gaps).toEqual([
      expect.stringContaining('"guard" was edited, but answers 1 event as'),
    ]);
  });

  it.each([
    ['reads', 'grep -qf blocked.txt; true', '.agents/blocked.txt', 'warning'],
    ['reads by a wildcard', 'cat "$PWD"/rules/*', '.agents/rules/été 1.txt', 'warning'],
    ['starts through another', 'sh ../tools/first.sh', 'tools/second.sh', 'info'],
  ])('names a changed file that a script %s', async (_, script, path, level) => {
    const box = repository({
      ...counting,
      [SCRIPT]: script,
      'tools/first.sh': 'sh "$(dirname "$0")/second.sh"',
      [path]: '\n',
    });
    box.write({ 'README.md': '', [HOOKS]: { ...counting[HOOKS], off: { enabled: false } } });
    expect((await compare(box)).gaps).toEqual([]);
    box.write({ [path]: '' });
    expect((await compare(box)).gaps).toEqual([
      expect.stringContaining(`${level}: part of ${path}. "guard" names this changed file`),
    ]);
  });

  it.each([
    ['no event reaches it', { [HOOKS]: { guard: onSearch('exit 1', { matcher: 'own_tool' }) } }],
    ['fails on every event, on both sides', { [HOOKS]: { guard: onSearch('exit 1'), a: {} } }],
    ["its tests can't be read", { [TESTS]: '{' }],
  ])('is not green when %s', async (words, files) => {
    const matcher = words.startsWith('no event') ? 'own_tool' : 'search_web';
    const box = repository({ [HOOKS]: { guard: onSearch('exit 2', { matcher }) } });
    box.write(files);
    const diff = await compare(box);
    expect(diff.gaps).toContainEqual(expect.stringMatching(`^warning: .*${words}`));
    expect(diff.summary).not.toContain('No changes');
  });

  it('says when there are no hooks at all', async () => {
    const diff = await compare(repository({ 'README.md': '' }));
    expect(diff.summary).toBe('There is no active hook to compare, here or at HEAD.');
  });
});

describe('a hook whose answer differs from run to run', () => {
  const RANDOM = `[ $(od -An -N1 -tu1 /dev/urandom) -lt 128 ] && ${DENY}; true`;

  it('is not compared, while the others are', async () => {
    const dice = on('PreToolUse', RANDOM, { matcher: 'read_file|write_file|edit_file' });
    const box = repository({ [HOOKS]: { dice, guard: decides('deny') } });
    box.write({ [HOOKS]: { dice, guard: onSearch('true') } });
    const diff = await compare(box);
    expect(diff.rows).toEqual([WEAKER_SEARCH]);
    expect(diff.gaps).toEqual([expect.stringMatching(/^warning: .*"dice" answers differently/)]);
  });

  it('is not compared if its message holds a count or the time', async () => {
    const command = `echo >>"$HOME/n"; printf '{"injectSteps":[{"ephemeralMessage":"%s"}]}' $(wc -l <"$HOME/n")`;
    const box = repository({ [HOOKS]: { clock: on('SessionStart', command) } });
    box.write({ 'README.md': '' });
    const diff = await compare(box);
    expect(diff.rows).toEqual([]);
    expect(diff.gaps).toEqual([expect.stringContaining('"clock" answers differently')]);
  });

  it.each([
    ['chance', 'mkdir "$HOME/once" 2>&-'],
    ['a fix to the code that it checks', 'grep -q BUG ../src/a.ts'],
  ])('is not weaker if an unedited Stop hook passes through %s', async (_, condition) => {
    const reply = prints({ decision: 'continue', reason: 'Again' });
    const gate = on('Stop', `${condition} && ${reply}; true`);
    const box = repository({ [HOOKS]: { gate }, 'src/a.ts': 'BUG' });
    box.write({ 'src/a.ts': '' });
    expect((await compare(box)).changes).toMatchObject([
      { after: 'stop', direction: 'other', detail: expect.stringMatching(/wasn't edited.*chance/) },
    ]);
  });

  it("doesn't include one that only names its own folder", async () => {
    const command = `printf '{"injectSteps":[{"ephemeralMessage":"%s"}]}' "$PWD $HOOKBENCH_SCRATCH"`;
    const box = repository({ [HOOKS]: { where: on('SessionStart', command) } });
    box.write({ 'README.md': '' });
    expect(await compare(box)).toMatchObject({ compared: 1, rows: [], gaps: [] });
  });

  it('gets no more events after three timeouts', async () => {
    const hook = (command: string) => on('PreToolUse', command, { timeout: 1 });
    const box = repository({ [HOOKS]: { guard: hook('true') } });
    box.write({ [HOOKS]: { guard: hook('echo >>"$HOME/runs"; exec sleep 30') } });
    const diff = await compare(box, { jobs: 3 });
    expect(diff.gaps).toEqual([
      expect.stringContaining('timed out on 3 calls in the working tree'),
    ]);
    expect(box.read('~/runs').length).toBeLessThan(7);
  });
});
