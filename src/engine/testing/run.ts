import { getUnchecked } from '../check/coverage';
import { loadHookSet } from '../check/hook-set';
import type { Context } from '../model/context';
import { getHandlers, type HookFile, type HookSet } from '../model/hook';
import type { ReplayOptions } from '../model/system';
import { createNote, type Trace } from '../model/trace';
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
  /** How many tests run at once. The default is 1. */
  jobs?: number;
  onStart?: (test: HookTest) => void;
  debug?: ReplayOptions['debug'];
}

interface PlannedFile {
  file: TestFile;
  set: HookSet;
  gaps: Unchecked[];
}

interface Task extends PlannedFile {
  test: HookTest;
  /** Null is sent when the run ends before the test does. */
  finish: (result: TestResult | null) => void;
}

/** The file's own project is the first workspace, and the only one if it isn't an open workspace. */
export function getTestContext({ root }: Pick<TestFile, 'root'>, context: Context): Context {
  const others = context.workspaces.includes(root) ? context.workspaces : [];
  return { ...context, workspaces: [...new Set([root, ...others])], unsaved: new Map() };
}

/** Yields results in the tests' order. `context.workspaceOnly` leaves out the user's own hooks. */
export async function* runTests(
  files: readonly TestFile[],
  context: Context,
  options: TestRunOptions = {},
): AsyncGenerator<TestResult> {
  const tasks: Task[] = [];
  const results = (await planFiles(files, context)).flatMap((planned) =>
    planned.file.tests.map(
      (test) =>
        new Promise<TestResult | null>((finish) => tasks.push({ ...planned, test, finish })),
    ),
  );
  const stop = new AbortController();
  const signal = options.signal ? AbortSignal.any([options.signal, stop.signal]) : stop.signal;
  const queue = tasks.values();
  const workers = tasks.slice(0, options.jobs ?? 1).map(() =>
    runQueue(queue, { ...options, signal }).catch((error: unknown) => {
      stop.abort(error);
      tasks.forEach(({ finish }) => finish(null));
    }),
  );
  try {
    for (const pending of results) {
      const result = await pending;
      if (result === null) break;
      yield result;
    }
    await Promise.all(workers);
    stop.signal.throwIfAborted();
  } finally {
    stop.abort();
    await Promise.all(workers);
  }
}

async function planFiles(files: readonly TestFile[], context: Context): Promise<PlannedFile[]> {
  const planned: PlannedFile[] = [];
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
    const gaps = getUnchecked(set).filter(({ level }) => level === 'warning');
    planned.push({ file, set, gaps: [...gaps, ...leftOut] });
  }
  return planned;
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

/** A worker keeps one session for a file, since a system may take seconds to start its process. */
async function runQueue(queue: Iterable<Task>, options: TestRunOptions): Promise<void> {
  let current: { file: TestFile; session: ReplaySession } | undefined;
  try {
    for (const { file, set, gaps, test, finish } of queue) {
      if (current?.file !== file) {
        await current?.session.close();
        current = {
          file,
          session: new ReplaySession(set, { signal: options.signal, debug: options.debug }),
        };
      }
      options.onStart?.(test);
      const startedAt = performance.now();
      const result = await runTest(test, current.session, set);
      const unchecked = gaps.filter(({ system }) => system === test.system);
      finish({ file, set, test, ...result, unchecked, durationMs: performance.now() - startedAt });
    }
  } finally {
    await current?.session.close();
  }
}

async function runTest(
  test: HookTest,
  session: ReplaySession,
  set: HookSet,
): Promise<Pick<TestResult, 'failures' | 'warnings' | 'trace' | 'earlier'>> {
  const earlier: Trace[] = [];
  try {
    resetScratchFolder(session);
    for (const event of test.before)
      earlier.push(await session.replay(createTestEvent(event, set.context)));
    const trace = await session.replay(createTestEvent(test, set.context));
    const failures = checkExpectations(expandFolderVariables(test.expect, set.context), trace, set);
    const warnings = failures.length > 0 ? [] : findWarnings(test, trace, earlier, set.context);
    return { trace, earlier, failures, warnings };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return {
      trace: null,
      earlier,
      warnings: [],
      failures: [createNote('error', 'test-failed', error.message)],
    };
  }
}
