import { cpSync, existsSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { hookbench } from '../support/cli';
import { toOlderRuntime } from '../support/guard';
import { sandbox, type Sandbox } from '../support/sandbox';
import { listFiles, readAll } from '../unit/manage/support';

const [RUNTIME, POLICY] = ['.agents/hooks/hookbench-guard.cjs', '.agents/hooks/steer.json'];

function withSteer(...flags: string[]) {
  const box = sandbox();
  hookbench(box, ['add', 'steer', ...flags]);
  return box;
}

function fromFixture(name: string) {
  const box = sandbox();
  cpSync(join(__dirname, '../fixtures', name), box.path('.agents'), { recursive: true });
  return box;
}

function getFindings(box: Sandbox): string[] {
  const [file] = hookbench(box, ['check', '--json']).json().files;
  return file.findings.map((it: Record<string, string>) => `${it.severity} ${it.rule}`);
}

function expectKept(box: Sandbox, words: string) {
  const before = readAll(box);
  expect(hookbench(box, ['upgrade'])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining(words),
  });
  expect(readAll(box)).toEqual(before);
}

describe("the guard's runtime", () => {
  test('is replaced when it is older, also with CRLF, and the policy is not', () => {
    const box = withSteer();
    box.write({ [POLICY]: box.read(POLICY).replace('"presets"', '"off": [],  "presets"') });
    const current = readAll(box);
    box.write({ [RUNTIME]: toOlderRuntime(box.read(RUNTIME)).replaceAll('\n', '\r\n') });
    expect(getFindings(box)).toEqual(['hint outdated-runtime']);
    expect(hookbench(box, ['upgrade', '--dry-run', '--json']).json()).toMatchObject({
      items: [{ kind: 'guard', status: 'upgraded' }],
      changed: [],
    });
    expect(hookbench(box, ['upgrade']).stdout).toMatch(/from version 0[^]*4 passed, 0 failed/);
    expect([readAll(box), getFindings(box)]).toEqual([current, []]);
    expectKept(box, 'is up to date');
  });

  test('is kept when it is changed or newer', () => {
    const box = withSteer();
    const text = box.read(RUNTIME);
    box.write({ [RUNTIME]: `${toOlderRuntime(text)}// Mine\n` });
    expectKept(box, 'it has been changed');
    box.write({ [RUNTIME]: text.replace(/version \d+/, 'version 99') });
    expectKept(box, 'Update Hookbench');
  });

  test('is reported when it is emptied, and restored once it is deleted', () => {
    const box = withSteer();
    box.write({ [RUNTIME]: '' });
    expect(getFindings(box)).toEqual(['warning damaged-runtime']);
    rmSync(box.path(RUNTIME));
    expect(hookbench(box, ['upgrade']).stdout).toMatch(/is restored[^]*4 passed/);
  });

  test('exits 1 when a test fails afterwards', () => {
    const box = withSteer();
    box.write({ [RUNTIME]: toOlderRuntime(box.read(RUNTIME)), [POLICY]: { version: 1 } });
    const { status, json } = hookbench(box, ['upgrade', '--json']);
    expect([status, json()]).toMatchObject([
      1,
      { changed: [box.path(RUNTIME)], tests: { failed: 2 } },
    ]);
  });

  test('in the home folder needs --global', () => {
    const box = withSteer('--global');
    const path = '~/.gemini/config/hooks/hookbench-guard.cjs';
    const text = box.read(path);
    box.write({ [path]: toOlderRuntime(text) });
    expect(hookbench(box, ['upgrade']).stdout).toContain('Add --global');
    expect(box.read(path)).not.toBe(text);
    expect(hookbench(box, ['upgrade', '--global']).stdout).toContain('4 passed');
    expect(box.read(path)).toBe(text);
  });
});

describe("the first release's script", () => {
  const SCRIPT = '.agents/hooks/steer.mjs';

  test('keeps working, and becomes what "add" writes today', () => {
    const box = fromFixture('recipes/first-release');
    expect(hookbench(box, ['test']).status).toBe(0);
    expect(getFindings(box)).toEqual(['hint outdated-runtime']);
    expect(hookbench(box, ['upgrade']).stdout).toContain('4 passed, 0 failed');
    const [upgraded, added] = [readAll(box), readAll(withSteer())];
    expect({ ...upgraded, 'hooks.json': '' }).toEqual({ ...added, 'hooks.json': '' });
    expect(box.read('.agents/hooks.json')).toContain('"run_command|manage_task');
  });

  test('keeps a matcher that the user chose', () => {
    const box = fromFixture('recipes/first-release');
    const path = '.agents/hooks.json';
    box.write({ [path]: box.read(path).replace('"run_command"', '"run_.*"') });
    expect(hookbench(box, ['upgrade']).status).toBe(0);
    expect(box.read(path)).toContain('"run_.*"');
  });

  test('is kept once it is changed, with no hint', () => {
    const box = fromFixture('recipes/first-release');
    box.write({ [SCRIPT]: box.read(SCRIPT).replace("'cat'", "'bat'") });
    expectKept(box, 'you have changed it');
    expect(getFindings(box)).toEqual([]);
  });

  test('leaves tests that the user changed, and they pass', () => {
    const box = fromFixture('recipes/first-release');
    const path = '.agents/hook-tests/steer.json';
    const mine = box.read(path).replace('main.go', 'mine.go');
    box.write({ [path]: mine });
    expect(hookbench(box, ['upgrade']).status).toBe(0);
    expect([box.read(path), existsSync(box.path(SCRIPT))]).toEqual([mine, false]);
  });
});

describe("the first release's bridge", () => {
  const BRIDGE = '.agents/hookbench-bridge';

  test('becomes one file, and its hooks go on working', () => {
    const box = fromFixture('bridge-v1');
    expect(hookbench(box, ['upgrade']).stdout).toMatch(/version 1 to version 2[^]*no tests/);
    expect(listFiles(box, BRIDGE)).toEqual([
      'run.mjs',
      'sources/claude.json',
      'sources/gemini.json',
    ]);
    expect(
      hookbench(box, ['replay', '--command', 'git status', '--expect', 'deny']).stdout,
    ).toContain('Ask first.');
    expectKept(box, 'is up to date');
  });

  test('is kept if any of its files is changed', () => {
    const box = fromFixture('bridge-v1');
    box.write({ [`${BRIDGE}/shell.mjs`]: `${box.read(`${BRIDGE}/shell.mjs`)}// Mine\n` });
    expectKept(box, 'it has been changed');
  });
});
