// Says what the SDK does with the value that a hook returned.
import { createNote, type Step } from '../../../model/trace';
import { formatList, truncate } from '../../../text/format';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { LIMITS } from '../../../text/limits';
import type { EventFact } from '../facts/events';
import type { PythonValue } from './protocol';

export function getResultFields(result: PythonValue | null): JsonObject {
  return isJsonObject(result?.value) ? result.value : {};
}

/** The SDK trims a hook's text, and ignores it if it is blank. */
export function trimText(value: unknown): string | null {
  return (typeof value === 'string' && value.trim()) || null;
}

/** Fills in a step whose hook has returned. */
export function recordResult(step: Step, result: PythonValue, event: EventFact): void {
  const { interpretation, modelMessage = null, warning } = interpretResult(result, event);
  step.status = 'ok';
  step.interpretation = interpretation;
  step.modelMessages = modelMessage === null ? [] : [modelMessage];
  step.details.push({ title: 'returned', text: truncate(result.repr, LIMITS.outputBytes) });
  if (warning) step.notes.push(createNote('warning', 'ignored-result', warning));
}

function interpretResult(
  result: PythonValue,
  { role, name, action }: EventFact,
): { interpretation: string; modelMessage?: string | null; warning?: string } {
  const fields = getResultFields(result);
  if (role === 'decide') {
    if (!fields.allow)
      return { interpretation: `Denies the ${action}.`, modelMessage: trimText(fields.message) };
    const changed = isJsonObject(fields.modified_args) ? Object.keys(fields.modified_args) : [];
    const rewrite = changed.length > 0 ? `, and rewrites ${formatList(changed, 'and')}` : '';
    return { interpretation: `Allows the ${action}${rewrite}.` };
  }
  if (result.type === 'NoneType') {
    return {
      interpretation:
        role === 'observe' ? 'Only observes the event.' : 'Returns None, which changes nothing.',
    };
  }
  if (role === 'stop') {
    return fields.decision === 'CONTINUE'
      ? { interpretation: 'Keeps the agent working.', modelMessage: trimText(fields.reason) }
      : { interpretation: 'Lets the agent stop.' };
  }
  if (role === 'replace-error' && trimText(result.value) !== null) {
    return { interpretation: "Replaces the tool's error.", modelMessage: trimText(result.value) };
  }
  if (role === 'answer' && Array.isArray(fields.responses))
    return { interpretation: 'Answers for the user.' };
  const warnings = {
    observe: `The SDK ignores what ${name} hooks return.`,
    'replace-error':
      "The result is blank or not a string. It doesn't replace the error, but it still ends the chain. Return text or None.",
    answer: 'The result is not a QuestionHookResult, so the question gets no answer.',
  };
  return { interpretation: 'Has no effect.', warning: warnings[role] };
}
