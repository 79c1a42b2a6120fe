import { getUnchecked } from '../check/coverage';
import { loadHookSet } from '../check/hook-set';
import type { Context } from '../model/context';
import type { HookSet } from '../model/hook';
import { createNote } from '../model/trace';
import { ReplaySession } from '../replay/session';
import { InputError } from '../text/errors';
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
  for (const file of files.filter(({ tests }) => tests.length > 0)) {
    const set = sets.get(file.root) ?? (await loadHookSet(getTestContext(file, context)));
    sets.set(file.root, set);
    yield* runFile(file, set, options);
  }
}

/** A file's tests share a session, since a system may take seconds to start its process. */
async function* runFile(
  file: TestFile,
  set: HookSet,
  { signal, onStart }: TestRunOptions,
): AsyncGenerator<TestResult> {
  const session = new ReplaySession(set, { signal });
  const gaps = getUnchecked(set).filter(({ level }) => level === 'warning');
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
