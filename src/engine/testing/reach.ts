import { dirname } from 'node:path';
import { getScripts } from '../check/scripts';
import { getHandlers, type HandlerRef, type HookSet } from '../model/hook';
import { planEvent } from '../replay/session';
import { isInside } from '../text/paths';
import { isUserTestFile } from './find';
import type { TestFile } from './model';
import { createTestEvent, toolIn } from './payload';

/** The active handlers that no test's event and tool would select. It runs nothing. */
export function findUntestedHandlers(set: HookSet, files: readonly TestFile[]): HandlerRef[] {
  const { context } = set;
  const usable = files.filter(({ tests }) => tests.length > 0);
  const reached = new Set<HandlerRef['handler']>();
  const inReach = new Set<HandlerRef['file']>();
  for (const { path, tests } of usable) {
    // A workspace's tests run without the hooks of the home folder.
    const seen = set.files.filter(({ root }) => root !== null || isUserTestFile(path, context));
    seen.forEach((file) => inReach.add(file));
    for (const test of tests) {
      const tool = toolIn(createTestEvent(test, context), context);
      const planned = planEvent({ context, files: seen }, test.system, test.event, tool);
      planned.forEach(({ handler }) => reached.add(handler));
    }
  }
  return getHandlers([...inReach]).filter(
    ({ hook, handler }) => hook.state === 'active' && !hook.isRecorder && !reached.has(handler),
  );
}

/** Whether a file is a hook file, a handler's script, or close enough to one to be its module. */
export function affectsHooks(path: string, { files, context }: HookSet): boolean {
  if (files.some((file) => file.path === path)) return true;
  return getHandlers(files)
    .flatMap((declared) => getScripts(declared, context))
    .some(({ path: script }) => {
      const isInRoot = [...context.workspaces, context.home].includes(dirname(script));
      return isInRoot ? path === script : isInside(path, dirname(script));
    });
}
