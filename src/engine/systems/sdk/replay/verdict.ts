import { createVerdict, type Step, type Verdict } from '../../../model/trace';
import { formatCount, quote } from '../../../text/format';
import { isJsonObject, type JsonObject, type JsonValue } from '../../../text/json';
import type { EventFact } from '../facts/events';
import { findTool } from '../facts/tools';
import type { DispatchResult } from './dispatch';
import { getResultFields, trimText } from './hook-result';

export function createDryRunVerdict(planned: number): Verdict {
  return createVerdict(null, `${formatCount(planned, 'hook')} would run.`);
}

export function decideVerdict(
  event: EventFact,
  { last, result, wouldAsk }: DispatchResult,
  call: JsonObject | null,
): Verdict {
  if (last === null) return createVerdict(event.defaultOutcome, 'No hook ran.');
  if (last.status !== 'ok') return decideAfterFailure(event, last);
  const fields = getResultFields(result);
  const hook = quote(last.hook);
  switch (event.role) {
    case 'decide': {
      if (!fields.allow) {
        const reason = trimText(fields.message);
        return createVerdict('deny', `${hook} denies this ${event.action}.`, { reason });
      }
      const reason = call && describeWrongType(call, fields.modified_args);
      if (reason)
        return createVerdict('blocked', 'The call fails, because a hook rewrote it wrongly.', {
          reason,
        });
      return wouldAsk
        ? createVerdict(
            'ask',
            `No hook blocked this ${event.action}, but a policy asks you to confirm it.`,
          )
        : createVerdict('pass', `No hook blocked this ${event.action}.`);
    }
    case 'stop':
      return fields.decision === 'CONTINUE'
        ? createVerdict('continue', `${hook} keeps the agent working.`, {
            reason: trimText(fields.reason),
          })
        : createVerdict('stop', 'The agent stops.');
    case 'replace-error': {
      const errorMessage = trimText(result?.value);
      return errorMessage === null
        ? createVerdict('pass', "The model gets the tool's own error.")
        : createVerdict('pass', `${hook} replaces the error that the model gets.`, {
            injected: [{ errorMessage }],
          });
    }
    case 'answer':
      return fields.responses
        ? createVerdict('pass', `${hook} answers the question for you.`, { injected: [fields] })
        : createVerdict('pass', 'No hook answered, so the question is skipped.');
    case 'observe':
      return createVerdict('pass', 'Hooks can only observe this event.');
  }
}

/** The harness decodes a built-in tool's arguments into fixed types. A null passes for any. */
function describeWrongType(call: JsonObject, rewritten: JsonValue | undefined): string | null {
  const tool = typeof call.name === 'string' && !call.server_name && findTool(call.name);
  if (!tool || !isJsonObject(rewritten)) return null;
  const expected = { ...(isJsonObject(call.args) && call.args), ...tool.sample };
  for (const [name, example] of Object.entries(expected)) {
    const value = rewritten[name] ?? null;
    if (value === null || example === null) continue;
    const [given, wanted] = [value, example].map(describeType);
    if (given !== wanted)
      return `${quote(name)} became ${given}, but ${tool.name} takes ${wanted}. Fix it in modified_args.`;
  }
  return null;
}

function describeType(value: JsonValue): string {
  if (Array.isArray(value)) return 'a list';
  return isJsonObject(value) ? 'a dict' : `a ${typeof value}`;
}

function decideAfterFailure({ failureOutcome, onFailure }: EventFact, step: Step): Verdict {
  const hook = quote(step.hook);
  const reason = step.notes.find(({ level }) => level === 'error')?.text ?? null;
  if (step.status === 'timeout') {
    return createVerdict('blocked', `${hook} didn't return, so the agent hangs.`, { reason });
  }
  const summary = `${hook} failed, ${onFailure ?? 'so no later hook runs'}.`;
  return createVerdict(failureOutcome, summary, failureOutcome === 'blocked' ? { reason } : {});
}
