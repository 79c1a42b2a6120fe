// Leads from a step of a trace back to the handler that it ran.
import {
  getDebugScripts,
  getHandlers,
  getPolicyPath,
  type HandlerRef,
  type HookSet,
  type Step,
} from '../../engine/index';

export function isHandlerOf(step: Step, { file, hook, handler }: HandlerRef): boolean {
  return file.path === step.file && hook.name === step.hook && handler.id === step.handlerId;
}

export function getStepScripts(step: Step, set: HookSet): ReturnType<typeof getDebugScripts> {
  const ref = findHandler(step, set);
  return ref ? getDebugScripts(ref, set.context) : [];
}

export function getStepPolicy(step: Step, set: HookSet): string | null {
  const ref = findHandler(step, set);
  return ref ? getPolicyPath(ref, set.context) : null;
}

function findHandler(step: Step, { files }: HookSet): HandlerRef | undefined {
  const refs = getHandlers(files.filter(({ path }) => path === step.file));
  return refs.find((ref) => isHandlerOf(step, ref));
}
