// Leads from a step of a trace back to the handler that it ran.
import {
  getDebugScripts,
  getHandlers,
  type HandlerRef,
  type HookSet,
  type Step,
} from '../../engine/index';

export function isHandlerOf(step: Step, { file, hook, handler }: HandlerRef): boolean {
  return file.path === step.file && hook.name === step.hook && handler.id === step.handlerId;
}

export function getStepScripts(
  step: Step,
  { files, context }: HookSet,
): ReturnType<typeof getDebugScripts> {
  const ref = getHandlers(files.filter(({ path }) => path === step.file)).find((each) =>
    isHandlerOf(step, each),
  );
  return ref ? getDebugScripts(ref, context) : [];
}
