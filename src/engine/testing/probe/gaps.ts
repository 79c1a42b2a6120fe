// Says what a probe of one file left out, so that "no problems" isn't taken for more than it is.
import type { Finding } from '../../model/finding';
import type { HookFile } from '../../model/hook';
import type { Unchecked } from '../../model/unchecked';
import { formatList, quote } from '../../text/format';
import type { ProbeRunner } from './runner';

export interface ProbedFile {
  /** Those of ignored rules too. */
  findings: Finding[];
  runners: ProbeRunner[];
}

const MAX_NAMED = 3;
/** Source that can refuse a call, in any agent's format. */
const REFUSAL = /["'](deny|block|ask|force_ask)\\?["']|\bexit[ (]+2\b/;

export function describeGaps(
  { path, system }: HookFile,
  { findings, runners }: ProbedFile,
): Unchecked[] {
  const gaps: Unchecked[] = [];
  const isPartial = runners.some(({ hasRun }) => hasRun);
  const add = (level: Unchecked['level'], reason: string): void =>
    void gaps.push({ path, system, level, reason, isPartial });

  const unreached = formatHookNames(runners.filter(({ hasRun }) => !hasRun));
  if (unreached) add('warning', `No sample reached a handler of ${unreached}.`);
  const reported = new Set(findings.map(({ hook }) => hook));
  const sound = runners.filter(({ ref, hasRun }) => hasRun && !reported.has(ref.hook.name));
  const guards = formatHookNames(sound.filter(hasUnseenRefusal));
  if (guards) {
    add(
      'info',
      `No sample was refused by ${guards}. To see a refusal, write a test that expects it.`,
    );
  }
  const wide = formatHookNames(sound.filter(({ omittedTools }) => omittedTools > 0));
  if (wide) add('info', `Only the common tools were sent to ${wide}.`);
  return gaps;
}

/** Whether it seems to guard tool calls, and let every sample pass. */
function hasUnseenRefusal(runner: ProbeRunner): boolean {
  const { runs, ref, system } = runner;
  if (!runs.every(({ tool, trace }) => tool !== null && trace.outcome === 'pass')) return false;
  if (!system.probeSupport.guardEvents?.includes(ref.handler.event)) return false;
  // A hook that is written as code has no command to read, and its event says what it is for.
  return ref.handler.commandSpan === null || REFUSAL.test(runner.readSource());
}

function formatHookNames(runners: readonly ProbeRunner[]): string {
  const names = [...new Set(runners.map(({ ref }) => quote(ref.hook.name)))];
  const more = names.splice(MAX_NAMED).length;
  return formatList(more > 0 ? [...names, `${more} more`] : names, 'and');
}
