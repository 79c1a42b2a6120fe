import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { runAction } from '../support/action';
import { hookbench } from '../support/cli';
import { on, prints, WORKSPACE_HOOKS } from '../support/hooks';
import { runProgram } from '../support/project-copy';
import { sandbox, type Files } from '../support/sandbox';

const APP = 'packages/my app';
const TESTS = '.agents/hook-tests/stop.json';
const KEEPS_WORKING = { keep: on('Stop', prints({ decision: 'continue', reason: 'Go on.' })) };
const LETS_STOP = { keep: on('Stop', 'true') };
const expectStop = (outcome: string) => ({
  version: 1,
  tests: [{ name: 'at stop', event: 'Stop', expect: { outcome } }],
});

function createRepository(files: Files) {
  const box = sandbox({ '~/.gitconfig': '[user]\nname = test\nemail = test@example.com\n' });
  const git = (...args: string[]) => runProgram(box.workspace, 'git', args, box.env).trim();
  const commit = (changed: Files) => {
    box.write(changed);
    git('add', '.');
    git('commit', '--allow-empty', '-qm', 'Change');
    return { sha: git('rev-parse', 'HEAD') };
  };
  /** Like actions/checkout, it has one commit. */
  const checkOut = () => {
    git('clone', '-q', '--depth=1', pathToFileURL(box.workspace).href, box.path('~/checkout'));
    return box.path('~/checkout');
  };
  git('init', '-qb', 'main');
  return { box, git, commit, checkOut, base: commit(files) };
}

describe('the action', { timeout: 120_000 }, () => {
  test('checks and tests a project in a subfolder, and goes on after a step fails', () => {
    const { box } = createRepository({
      [WORKSPACE_HOOKS]: KEEPS_WORKING,
      [TESTS]: expectStop('continue'),
      [`${APP}/${WORKSPACE_HOOKS}`]: { lint: on('PreToolUse', './gone.sh') },
      [`${APP}/${TESTS}`]: expectStop('stop'),
    });
    const { steps, log } = runAction(box, { checkout: box.workspace });
    expect(steps).toEqual({ install: 0, check: 1, test: 1, diff: null });
    expect(log).toContain(`::error file=${APP}/${WORKSPACE_HOOKS},`);
    expect(log).toContain(`::error file=${APP}/${TESTS},`);
    expect(log).toContain('1 passed, 1 failed');
  });

  test('fails a pull request that weakens a hook with no tests, unless that is allowed', () => {
    const { box, commit, checkOut, base } = createRepository({ [WORKSPACE_HOOKS]: KEEPS_WORKING });
    const head = commit({ [WORKSPACE_HOOKS]: LETS_STOP });
    const job = { checkout: checkOut(), pullRequest: { base, head } };
    const { steps, log, summary } = runAction(box, job);
    expect(steps).toEqual({ install: 0, check: 0, test: 0, diff: 1 });
    expect(log).toContain('::notice title=No hook tests::');
    expect(log).toMatch(/^::error .*continue → stop/m);
    expect(summary).toContain('Weaker');

    const allowed = runAction(box, { ...job, inputs: { 'allow-weaker': 'true' } });
    expect(allowed.steps.diff).toBe(0);
    expect(allowed.log).toMatch(/^::warning .*continue → stop/m);
  });

  test("doesn't blame a pull request for what its base branch did since", () => {
    const { box, git, commit, checkOut, base } = createRepository({
      [WORKSPACE_HOOKS]: KEEPS_WORKING,
    });
    git('switch', '-qc', 'feature');
    const head = commit({ 'notes.txt': 'hello' });
    git('switch', '-q', 'main');
    commit({ [WORKSPACE_HOOKS]: LETS_STOP });
    git('merge', '-q', '--no-edit', 'feature');
    const { steps } = runAction(box, { checkout: checkOut(), pullRequest: { base, head } });
    expect(steps.diff).toBe(0);
  });

  test("fails, and says what to do, if it can't fetch the base", () => {
    const { box, base: head } = createRepository({ [WORKSPACE_HOOKS]: KEEPS_WORKING });
    const pullRequest = { base: { sha: '1'.repeat(40) }, head };
    const { steps, log } = runAction(box, { checkout: box.workspace, pullRequest });
    expect(steps.diff).toBe(1);
    expect(log).toMatch(/^::error .*fetch-depth/m);
  });
});

test("each of pre-commit's hooks passes on a working project, and fails on a broken one", () => {
  const { box, git } = createRepository({
    [WORKSPACE_HOOKS]: KEEPS_WORKING,
    [TESTS]: expectStop('continue'),
  });
  const manifest = readFileSync(join(__dirname, '../../.pre-commit-hooks.yaml'), 'utf8');
  const runAll = () =>
    (parse(manifest) as { entry: string }[]).map(
      ({ entry }) => hookbench(box, entry.split(' ').slice(1)).status,
    );
  expect(runAll()).toEqual([0, 0, 0]);
  box.write({ [WORKSPACE_HOOKS]: { keep: on('Stop', 'true'), lint: on('Stop', './gone.sh') } });
  expect(runAll()).toEqual([1, 1, 1]);

  box.write({ [WORKSPACE_HOOKS]: KEEPS_WORKING });
  git('checkout', '-q', '--orphan', 'first');
  expect(runAll()).toEqual([0, 0, 0]);
});
