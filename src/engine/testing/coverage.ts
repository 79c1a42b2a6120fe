// Which handlers the hook tests cover, and which file changes should run the tests again.
import { dirname } from 'node:path';
import { getPolicyPath, getScripts } from '../check/scripts';
import { getHandlers, type HandlerRef, type HookSet } from '../model/hook';
import { planEvent } from '../replay/session';
import { isInside } from '../text/paths';
import { isUserTestFile } from './files';
import type { TestFile, TestResult } from './model';
import { createTestEvent, getToolName } from './payload';

/** The active handlers that no test's event and tool would select. It runs nothing. */
export function findUntestedHandlers(set: HookSet, files: readonly TestFile[]): HandlerRef[] {
  const { context } = set;
  const usable = files.filter(({ tests }) => tests.length > 0);
  const tested = new Set<HandlerRef['handler']>();
  const testableFiles = new Set<HandlerRef['file']>();
  for (const { path, tests } of usable) {
    // A workspace's tests run without the hooks of the home folder.
    const visible = set.files.filter(({ root }) => root !== null || isUserTestFile(path, context));
    visible.forEach((file) => testableFiles.add(file));
    for (const test of tests.flatMap((it) => [...it.before, it])) {
      const tool = getToolName(createTestEvent(test, context));
      const planned = planEvent({ context, files: visible }, test.system, test.event, tool);
      planned.forEach(({ handler }) => tested.add(handler));
    }
  }
  return getHandlers([...testableFiles]).filter(
    ({ hook, handler }) => hook.state === 'active' && !hook.isRecorder && !tested.has(handler),
  );
}

/** The names of the active hooks that none of these tests ran. */
export function getUntestedHooks(results: readonly TestResult[]): string[] {
  const names = [...new Set(results.map(({ set }) => set))].flatMap((set) => {
    const ran = new Set(
      results
        .filter((result) => result.set === set)
        .flatMap(({ earlier, trace }) => [...earlier, ...(trace ? [trace] : [])])
        .flatMap(({ system, steps }) =>
          steps.flatMap(({ hook, status }) => (status === 'skipped' ? [] : `${system} ${hook}`)),
        ),
    );
    return getHandlers(set.files)
      .filter(({ hook }) => hook.state === 'active' && !hook.isRecorder)
      .filter(({ file, hook }) => !ran.has(`${file.system} ${hook.name}`))
      .map(({ hook }) => hook.name);
  });
  return [...new Set(names)];
}

/** Whether a file is a hook file, a handler's script or policy, or a file beside a script, which may import it. */
export function affectsHooks(path: string, { files, context }: HookSet): boolean {
  if (files.some((file) => file.path === path)) return true;
  if (getHandlers(files).some((ref) => getPolicyPath(ref, context) === path)) return true;
  return getHandlers(files)
    .flatMap((ref) => getScripts(ref, context))
    .some(({ path: script }) => {
      const isInRoot = [...context.workspaces, context.home].includes(dirname(script));
      return isInRoot ? path === script : isInside(path, dirname(script));
    });
}
