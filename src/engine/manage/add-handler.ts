import type { ConfigLocation, HookSet } from '../model/hook';
import { commandForScript } from './existing-script';
import { handlerRemarks, previewEdit } from './foresee';
import { requireInterpreter } from './interpreters';
import type { Language } from './languages';
import { newScript } from './new-script';
import { fileEdit, type Plan } from './plan';
import { wordFor } from './script-path';

/** What a new handler runs. */
export type Action =
  | { kind: 'new-script'; language: Language }
  | { kind: 'script'; path: string }
  | { kind: 'command'; command: string };

export interface HandlerRequest {
  place: ConfigLocation;
  /** It is created if the file has none of this name. */
  hook: string;
  event: string;
  matcher: string | null;
  action: Action;
}

/** Refuses a handler whose interpreter is missing, since a handler that fails can block the agent. */
export async function planHandler(request: HandlerRequest, set: HookSet): Promise<Plan> {
  const { place, hook, event, matcher, action } = request;
  const { context } = set;
  const planFor = (command: string): Plan => {
    const draft = { event, matcher, command, timeoutMs: null };
    return { operations: [fileEdit(place, { kind: 'add-handler', hook, draft })] };
  };
  if (action.kind === 'new-script') {
    const interpreter = await requireInterpreter(action.language.programs, context);
    const script = newScript(action.language, hook, event, place);
    const plan = planFor(`${interpreter} ${wordFor(script.path, place, context)}`);
    const remarks = handlerRemarks(await previewEdit(plan, place, set), hook, ['script-missing']);
    return { operations: [{ kind: 'create', ...script }, ...plan.operations], remarks };
  }
  const plan = planFor(
    action.kind === 'script' ? await commandForScript(action.path, place, context) : action.command,
  );
  return { ...plan, remarks: handlerRemarks(await previewEdit(plan, place, set), hook) };
}
