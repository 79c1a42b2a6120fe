import {
  loadTestFile,
  probeHooks,
  resolveTestFiles,
  runTests,
  type Context,
  type TestResult,
} from '../../../src/engine/index';
import { WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';

export const TESTS = '.agents/hook-tests/guard.json';

export function testFile(...tests: object[]) {
  const defaults = { name: 'a test', event: 'PreToolUse' };
  return { version: 1, tests: tests.map((test) => ({ ...defaults, ...test })) };
}

/** A Node script that has the payload in `event`, and answers through `reply`. */
export function script(body: string) {
  return `const fs = require('fs');
const event = JSON.parse(fs.readFileSync(0, 'utf8'));
const reply = (value) => console.log(JSON.stringify(value));
${body}\n`;
}

export async function runTestFile(box: Sandbox, given: Partial<Context> = {}, name = TESTS) {
  const context = box.context({ workspaceOnly: true, ...given });
  const file = await loadTestFile(box.path(name), context);
  if (file.error) throw new Error(file.error.message);
  const results: TestResult[] = [];
  for await (const result of runTests([file], context)) results.push(result);
  return results;
}

/** Stops at the workspace's first failure. */
export async function hasFailingTest(box: Sandbox) {
  const context = box.context({ workspaceOnly: true });
  const paths = resolveTestFiles(box.workspace);
  const files = await Promise.all(paths.map((path) => loadTestFile(path, context)));
  for await (const { failures } of runTests(files, context)) if (failures.length > 0) return true;
  return false;
}

/** The findings on one hook. A loaded machine makes any hook slow, so that rule is off. */
export async function probeHook(hook: object, files: Files = {}, given: Partial<Context> = {}) {
  const box = sandbox({ [WORKSPACE_HOOKS]: { hook }, ...files });
  const reports = await probeHooks(await box.load({ ignoredRules: ['slow'], ...given }));
  const findings = reports.flatMap((report) => report.findings);
  return {
    box,
    findings,
    rules: findings.map(({ severity, rule }) => `${severity} ${rule}`),
    text: findings.map(({ message }) => message).join('\n'),
  };
}
