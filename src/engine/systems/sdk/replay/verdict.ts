import type { Step, Trace } from '../../../model/trace';
import { formatCount } from '../../../text/format';
import type { EventFact } from '../facts/events';
import type { Dispatched } from './dispatch';
import { fieldsOf, textOf } from './reading';

type Verdict = Pick<Trace, 'outcome' | 'summary' | 'reason' | 'injected'>;

function verdict(outcome: Trace['outcome'], summary: string, more: Partial<Verdict> = {}): Verdict {
  return { outcome, summary, reason: null, injected: [], ...more };
}

export function dryVerdict(planned: number): Verdict {
  return verdict(null, `${formatCount(planned, 'hook')} would run.`);
}

export function verdictOf(event: EventFact, { last, result, wouldAsk }: Dispatched): Verdict {
  if (last === null) return verdict(event.role === 'stop' ? 'stop' : 'pass', 'No hook ran.');
  if (last.status !== 'ok') return failureVerdict(event, last);
  const fields = fieldsOf(result);
  switch (event.role) {
    case 'decide':
      if (!fields.allow) {
        const reason = textOf(fields.message);
        return verdict('deny', `The ${event.subject} is refused, by ${last.hook}.`, { reason });
      }
      return wouldAsk
        ? verdict('ask', 'No hook objects, and a policy asks the user first.')
        : verdict('pass', `No hook objects, so the ${event.subject} goes ahead.`);
    case 'stop':
      return fields.decision === 'CONTINUE'
        ? verdict('continue', `${last.hook} keeps the agent working.`, {
            reason: textOf(fields.reason),
          })
        : verdict('stop', 'The agent stops.');
    case 'explain': {
      const errorMessage = textOf(result?.value);
      return errorMessage === null
        ? verdict('pass', "The model gets the tool's own error.")
        : verdict('pass', `The model gets the error as ${last.hook} words it.`, {
            injected: [{ errorMessage }],
          });
    }
    case 'answer':
      return fields.responses
        ? verdict('pass', `${last.hook} answers for the user.`, { injected: [fields] })
        : verdict('pass', 'No hook answers, so the question is skipped.');
    case 'observe':
      return verdict('pass', 'These hooks only observe.');
  }
}

function failureVerdict({ role, subject }: EventFact, { hook, status, notes }: Step): Verdict {
  const reason = notes.find(({ level }) => level === 'error')?.text ?? null;
  if (status === 'timeout') return verdict('blocked', `The agent is stuck in ${hook}.`, { reason });
  if (role !== 'decide') {
    return verdict(role === 'stop' ? 'stop' : 'pass', `${hook} failed, and no later hook runs.`);
  }
  const summary = `${hook} failed, which blocks the ${subject}. That is inferred: the SDK hands the error to its harness, which a replay doesn't start.`;
  return verdict('blocked', summary, { reason });
}
