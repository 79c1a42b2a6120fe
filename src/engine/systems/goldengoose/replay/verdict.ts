import { createVerdict, type Verdict } from '../../../model/trace';
import { formatCount, formatList, quote, truncate } from '../../../text/format';
import { INFERRED, type EventFact } from '../facts';
import type { HandlerResult } from './run-hook';

/** `results` are in the order of the files, whichever hook finished first. */
export function decideVerdict(event: EventFact, results: readonly HandlerResult[]): Verdict {
  const failures = results.map(({ step }) => step).filter(({ status }) => status !== 'ok');
  const [failed] = failures;
  if (failed && event.onFailure === 'block') {
    const stderr = failed.status === 'failed' && truncate(failed.stderr?.trim() ?? '', 2000);
    const reason = stderr || (failed.notes.find(({ level }) => level === 'error')?.text ?? null);
    const summary = `${quote(failed.hook)} failed, so the teammate is not added and no message is sent.`;
    return createVerdict('blocked', summary, { reason });
  }
  const folders = [...new Set(results.flatMap(({ cwd }) => cwd ?? []))];
  if (folders.length > 1) {
    const reason = `Hooks propose different working directories: ${formatList(folders.map(quote), 'and')}.`;
    const summary = `The hooks disagree on a working directory, so the teammate is not added. ${INFERRED}`;
    return createVerdict('blocked', summary, { reason });
  }
  const injected = results.flatMap(({ deliveries }) => deliveries);
  const sentences = [
    event.configuresNewMember &&
      `The teammate is added${folders[0] ? `, to work in ${folders[0]}` : ''}.`,
    describeMessages(event, injected.length),
    failed && `${formatCount(failures.length, 'hook')} failed, which goldengoose ignores.`,
  ];
  return createVerdict('pass', sentences.filter(Boolean).join(' '), { injected });
}

function describeMessages({ replacesNotice }: EventFact, count: number): string {
  if (replacesNotice) {
    return count === 0
      ? 'No hook supplied a message, so the standard compaction notice is sent.'
      : `${formatCount(count, 'message replaces', 'messages replace')} the standard compaction notice.`;
  }
  return count === 0
    ? 'No message is sent.'
    : `${formatCount(count, 'message is', 'messages are')} sent.`;
}
