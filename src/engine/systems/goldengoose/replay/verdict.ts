import type { Trace } from '../../../model/trace';
import { formatCount, formatList, quote, truncate } from '../../../text/format';
import { INFERRED, PRE_EVENT } from '../facts';
import type { Ran } from './run-hook';

export type Verdict = Pick<Trace, 'outcome' | 'summary' | 'reason' | 'injected'>;

/** `ran` is in the order of the files, whichever hook finished first. */
export function verdictOf(event: string, ran: readonly Ran[]): Verdict {
  if (event === PRE_EVENT) return addVerdict(ran);
  const injected = ran.flatMap(({ deliveries }) => deliveries);
  const failures = ran.filter(({ step }) => step.status !== 'ok').length;
  const ignored =
    failures > 0 ? ` ${formatCount(failures, 'hook')} failed, which stops nothing.` : '';
  const summary =
    event === 'post_compaction' ? compactionNotice(injected.length) : told(injected.length);
  return { outcome: 'pass', summary: summary + ignored, reason: null, injected };
}

function told(texts: number): string {
  return texts === 0
    ? 'Nobody is told anything.'
    : `${formatCount(texts, 'text is', 'texts are')} sent.`;
}

function compactionNotice(texts: number): string {
  return texts === 0
    ? 'No hook supplied a text, so the standard compaction notice goes out.'
    : `${formatCount(texts, 'text replaces', 'texts replace')} the standard compaction notice.`;
}

function addVerdict(ran: readonly Ran[]): Verdict {
  const blocked = (summary: string, reason: string | null): Verdict => ({
    outcome: 'blocked',
    summary,
    reason,
    injected: [],
  });
  const failed = ran.find(({ step }) => step.status !== 'ok')?.step;
  if (failed) {
    const said = failed.status === 'failed' && truncate(failed.stderr?.trim() ?? '', 2000);
    const reason = said || (failed.notes.find(({ level }) => level === 'error')?.text ?? null);
    return blocked(
      `${quote(failed.hook)} failed, so the teammate is not added, and nobody is told anything.`,
      reason,
    );
  }
  const folders = [...new Set(ran.flatMap(({ cwd }) => cwd ?? []))];
  if (folders.length > 1) {
    const reason = `Hooks propose different working directories: ${formatList(folders.map(quote), 'and')}.`;
    return blocked(`The hooks disagree, so the teammate is not added. ${INFERRED}`, reason);
  }
  const injected = ran.flatMap(({ deliveries }) => deliveries);
  const where = folders.length > 0 ? `, to work in ${folders[0]}` : '';
  return {
    outcome: 'pass',
    summary: `The teammate is added${where}. ${told(injected.length)}`,
    reason: null,
    injected,
  };
}
