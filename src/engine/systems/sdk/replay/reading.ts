import { createNote, type Step } from '../../../model/trace';
import { formatList, truncate } from '../../../text/format';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { LIMITS } from '../../../text/limits';
import type { EventFact } from '../facts/events';
import type { PythonValue } from './messages';

export function fieldsOf(result: PythonValue | null): JsonObject {
  return isJsonObject(result?.value) ? result.value : {};
}

/** The SDK passes a hook's text on without the space around it, and only if some is left. */
export function textOf(value: unknown): string | null {
  return (typeof value === 'string' && value.trim()) || null;
}

/** Fills in a step whose hook has returned. */
export function readResult(step: Step, result: PythonValue, event: EventFact): void {
  const { reading, told = null, problem } = read(result, event);
  step.status = 'ok';
  step.interpretation = reading;
  step.modelMessages = told === null ? [] : [told];
  step.details.push({ title: 'returned', text: truncate(result.repr, LIMITS.outputBytes) });
  if (problem) step.notes.push(createNote('warning', 'ignored-result', problem));
}

function read(
  result: PythonValue,
  { role, name, subject }: EventFact,
): { reading: string; told?: string | null; problem?: string } {
  const fields = fieldsOf(result);
  if (role === 'decide') {
    if (!fields.allow) return { reading: `Refuses the ${subject}.`, told: textOf(fields.message) };
    const changed = isJsonObject(fields.modified_args) ? Object.keys(fields.modified_args) : [];
    const rewrite = changed.length > 0 ? `, and rewrites ${formatList(changed, 'and')}` : '';
    return { reading: `Allows the ${subject}${rewrite}.` };
  }
  if (result.type === 'NoneType') {
    return { reading: role === 'observe' ? 'It only observes.' : 'No answer, so no opinion.' };
  }
  if (role === 'stop') {
    return fields.decision === 'CONTINUE'
      ? { reading: 'Keeps the agent working.', told: textOf(fields.reason) }
      : { reading: 'Lets the agent stop.' };
  }
  if (role === 'explain' && textOf(result.value) !== null) {
    return { reading: "Replaces the tool's error.", told: textOf(result.value) };
  }
  if (role === 'answer' && Array.isArray(fields.responses))
    return { reading: 'Answers for the user.' };
  const problems = {
    observe: `The SDK ignores what ${name} hooks return.`,
    explain: 'Only text that is not blank replaces the error, yet this answer ends the chain.',
    answer: 'This is no QuestionHookResult, so the question gets no answer.',
  };
  return { reading: 'Has no effect.', problem: problems[role] };
}
