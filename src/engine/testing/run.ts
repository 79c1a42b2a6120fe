import { getUnchecked } from '../check/coverage';
import { loadHookSet } from '../check/hook-set';
import type { Context } from '../model/context';
import { getHandlers, type HookFile, type HookSet } from '../model/hook';
import { createNote } from '../model/trace';
import type { Unchecked } from '../model/unchecked';
import { ReplaySession } from '../replay/session';
import { SYSTEMS } from '../systems/registry';
import { InputError } from '../text/errors';
import { formatNames } from '../text/format';
import { expandFolderVariables } from './folder-variables';
import { checkExpectations } from './expectations';
import type { HookTest, TestFile, TestResult } from './model';
import { createTestEvent } from './payload';
import { resetScratchFolder } from './scratch';
import { findWarnings } from './warnings';

export interface TestRunOptions {
  signal?: AbortSignal;
  onStart?: (test: HookTest) => void;
}

/** The file's own project is the first workspace, and the only one if it isn't an open workspace. */
export function getTestContext({ root }: Pick<TestFile, 'root'>, context: Context): Context {
  const others = context.workspaces.includes(root) ? context.workspaces : [];
  return { ...context, workspaces: [...new Set([root, ...others])], unsaved: new Map() };
}

/** Runs the tests in order. `context.workspaceOnly` decides whether the user's hooks take part. */
export async function* runTests(
  files: readonly TestFile[],
  context: Context,
  options: TestRunOptions = {},
): AsyncGenerator<TestResult> {
  const sets = new Map<string, HookSet>();
  const leftOutByRoot = new Map<string, Unchecked[]>();
  const tests = files.flatMap((file) => file.tests);
  for (const file of files.filter(({ tests }) => tests.length > 0)) {
    const set = sets.get(file.root) ?? (await loadHookSet(getTestContext(file, context)));
    sets.set(file.root, set);
    const leftOut =
      leftOutByRoot.get(file.root) ??
      (await loadLeftOutFiles(set)).flatMap((other) => describeLeftOut(other, tests));
    leftOutByRoot.set(file.root, leftOut);
    yield* runFile(file, set, leftOut, options);
  }
}

/** The user's own hook files, which a run that keeps to the workspace leaves out. */
async function loadLeftOutFiles({ files, context }: HookSet): Promise<HookFile[]> {
  if (!context.workspaceOnly) return [];
  // A system that scans the workspace has no files outside it.
  const systems = SYSTEMS.filter(({ invalidateScan }) => !invalidateScan);
  const all = await loadHookSet({ ...context, workspaceOnly: false, memo: null }, systems);
  return all.files.filter(({ path }) => !files.some((file) => file.path === path));
}

/** It is only information, since a project's tests are meant to pass the same on every machine. */
function describeLeftOut(file: HookFile, tests: readonly HookTest[]): Unchecked[] {
  const { path, system } = file;
  const events = new Set(tests.filter((test) => test.system === system).map(({ event }) => event));
  const names = getHandlers([file])
    .filter(
      ({ hook, handler }) =>
        hook.state === 'active' && !hook.isRecorder && events.has(handler.event),
    )
    .map(({ hook }) => hook.name);
  if (names.length === 0) return [];
  const reason = `Tests leave out your global hooks, so ${formatNames([...new Set(names)])} didn't run. "hookbench test --global" includes them.`;
  return [{ path, system, level: 'info', reason }];
}

/** A file's tests share a session, since a system may take seconds to start its process. */
async function* runFile(
  file: TestFile,
  set: HookSet,
  leftOut: readonly Unchecked[],
  { signal, onStart }: TestRunOptions,
): AsyncGenerator<TestResult> {
  const session = new ReplaySession(set, { signal });
  const gaps = [...getUnchecked(set).filter(({ level }) => level === 'warning'), ...leftOut];
  try {
    for (const test of file.tests) {
      onStart?.(test);
      const startedAt = performance.now();
      const result = await runTest(test, session, set);
      const unchecked = gaps.filter(({ system }) => system === test.system);
      yield { file, test, ...result, unchecked, durationMs: performance.now() - startedAt };
    }
  } finally {
    await session.close();
  }
}

async function runTest(
  test: HookTest,
  session: ReplaySession,
  set: HookSet,
): Promise<Pick<TestResult, 'failures' | 'warnings' | 'trace'>> {
  try {
    resetScratchFolder(session);
    const trace = await session.replay(createTestEvent(test, set.context));
    const failures = checkExpectations(expandFolderVariables(test.expect, set.context), trace, set);
    const warnings = failures.length > 0 ? [] : findWarnings(test, trace, set.context);
    return { trace, failures, warnings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      trace: null,
      warnings: [],
      failures: [createNote('error', 'test-failed', error.message)],
    };
  }
}
