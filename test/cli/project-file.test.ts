import { expect, it } from 'vitest';
import { hookbench } from '../support/cli';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../support/hooks';
import { sandbox } from '../support/sandbox';

const PROJECT_FILE = '.agents/hookbench.json';

it('fails a repository that turns off a required global hook', () => {
  const box = sandbox({
    [GLOBAL_HOOKS]: { guard: on('Stop', 'true') },
    [WORKSPACE_HOOKS]: { guard: { enabled: false } },
  });
  expect(hookbench(box, ['check', '--strict']).status).toBe(0);
  box.write({ [PROJECT_FILE]: { version: 1, require: ['guard'] } });
  for (const paths of [[], ['.'], [PROJECT_FILE]]) {
    const { status, stdout } = hookbench(box, ['check', '--strict', ...paths]);
    expect([status, stdout]).toEqual([1, expect.stringContaining(':4:5 error required-hook')]);
  }
});

it.each(['disable', 'remove'])('says that to %s a required hook fails the check', (command) => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { guard: on('Stop', 'true') },
    [PROJECT_FILE]: { version: 1, require: ['guard'] },
  });
  const { stdout, stderr } = hookbench(box, [command, 'guard']);
  expect(stdout + stderr).toContain('hookbench.json requires "guard"');
});

it('counts what is ignored beside a clean result, with what a flag adds', () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { a: { Stop: [{ command: 'true', timeout: 5000 }] }, b: on('Stop', './x') },
    [PROJECT_FILE]: { version: 1, ignore: [{ rule: 'timeout-in-milliseconds', hook: 'a' }] },
  });
  const { status, stdout } = hookbench(box, ['check', '--strict', '--ignore', 'script-missing']);
  expect([status, stdout]).toEqual([
    0,
    'No problems in 2 files.\nNot checked: .agents/hooks.json. Ignoring timeout-in-milliseconds and script-missing hides 2 findings in it.\n',
  ]);
});

it("checks against the project's version, and says so when a flag overrides it", () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: '\uFEFF{}',
    [PROJECT_FILE]: { version: 1, agy: '1.5.0' },
  });
  const check = (...flags: string[]) => hookbench(box, ['check', '--json', ...flags]).json();
  expect(check().files[0].loads).toBe(false);
  const { files, unchecked } = check('--agy', '1.5.18');
  expect([files[0].loads, unchecked[0].reason]).toEqual([true, expect.stringContaining('1.5.0')]);
});

it('warns of a broken file in every command, and only once in a check', () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: {}, [PROJECT_FILE]: '{"version": 1, "agy": 1.2}' });
  const warned = { status: 0, stderr: expect.stringContaining('hookbench.json:1: "agy" is not') };
  expect(hookbench(box, ['list'])).toMatchObject(warned);
  expect(hookbench(box, ['check', WORKSPACE_HOOKS])).toMatchObject(warned);
  expect(hookbench(box, ['check'])).toMatchObject({ status: 1, stderr: '' });
});
