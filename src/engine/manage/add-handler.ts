import type { HookSet } from '../model/hook';
import { createScriptCommand } from './existing-script';
import { requireInterpreter, type Language } from './languages';
import { createScript, type ScriptRequest } from './new-script';
import { createHookFileEdit, type Plan } from './plan';
import { getLinkNotes, getVersionManagerNotes } from './portability';
import { getFindingWarnings, getStateWarnings, previewEdit } from './preview-edit';
import { toCommandWord } from './script-path';

/** What a new handler runs. */
export type HandlerAction =
  | { kind: 'new-script'; language: Language }
  | { kind: 'script'; path: string }
  | { kind: 'command'; command: string };

export interface HandlerRequest extends ScriptRequest {
  action: HandlerAction;
}

/** Refuses a handler whose interpreter is missing, since a handler that fails can block the agent. */
export async function planAddHandler(request: HandlerRequest, set: HookSet): Promise<Plan> {
  const { location, hook, event, matcher, action } = request;
  const { context } = set;
  const createPlan = (command: string): Plan => {
    const definition = { event, matcher, command, timeoutMs: null };
    return {
      operations: [createHookFileEdit(location, { kind: 'add-handler', hook, definition })],
    };
  };
  const getWarnings = async (plan: Plan, ignoredRules?: string[]): Promise<string[]> => {
    const preview = await previewEdit(plan, location, set);
    // The findings say why the new handler would fail, and how to fix it.
    const effects = preview.effects.filter(({ kind }) => kind !== 'break');
    return [
      ...getStateWarnings({ ...preview, effects }, hook),
      ...getFindingWarnings(preview, hook, ignoredRules),
    ];
  };
  if (action.kind === 'new-script') {
    const interpreter = await requireInterpreter(action.language.programs, context);
    const { script, tests } = createScript(action.language, request, context);
    const plan = createPlan(`${interpreter} ${toCommandWord(script.path, location, context)}`);
    const warnings = await getWarnings(plan, ['script-missing']);
    const files = tests ? [script, tests] : [script];
    const paths = files.map(({ path }) => path);
    return {
      operations: [
        ...files.map((file) => ({ kind: 'create', ...file }) as const),
        ...plan.operations,
      ],
      warnings: [...warnings, ...getLinkNotes(location.path, paths, context)],
      notes: await getVersionManagerNotes(interpreter, context),
    };
  }
  const plan = createPlan(
    action.kind === 'script'
      ? await createScriptCommand(action.path, location, context)
      : action.command,
  );
  return { ...plan, warnings: await getWarnings(plan) };
}
