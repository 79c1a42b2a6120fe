import { formatList } from '../../text/format';
import { sourceOfHandler } from '../handler-source';
import { risk, type Symptom } from './symptom';
import type { Bench, Trial } from './trials';

/** A guard that looks for a call's details under a name that the call doesn't have. */
export function blindSpot(trials: readonly Trial[], bench: Bench): Symptom | null {
  const unopposed = trials.filter(
    ({ step, trace }) => step?.status === 'ok' && trace.outcome === 'pass',
  );
  const tools = [...new Set(unopposed.flatMap(({ tool }) => tool?.name ?? []))];
  const { declared, context, rehearsal } = bench;
  // A wrapper, such as a bridge, hands its script another payload than the host's.
  if (tools.length === 0 || declared.handler.label !== null) return null;
  const cause = rehearsal.misreading?.(sourceOfHandler(declared, context), tools) ?? null;
  const difference = differenceBetweenNames(trials);
  if (difference !== null) {
    const cure = cause ?? "The arguments have other names too; read both generations'.";
    return risk('blind-spot', `${difference} ${cure}`);
  }
  if (cause === null) return null;
  return risk(
    'blind-spot',
    `This hook may see nothing of a call, and let it pass. ${cause} That is inferred from its text; a test that expects "deny" would settle it.`,
  );
}

function differenceBetweenNames(trials: readonly Trial[]): string | null {
  const sound = trials.filter(
    ({ step }) => step?.status === 'ok' && step.notes.every(({ level }) => level !== 'error'),
  );
  for (const { tool, isDecoy, trace } of sound) {
    if (!tool || trace.outcome === 'pass') continue;
    const missed = sound
      .filter((other) => other.isDecoy === isDecoy && other.trace.outcome === 'pass')
      .flatMap((other) => other.tool ?? [])
      .filter(({ name, isCurrent }) => tool.aliases.includes(name) && isCurrent !== tool.isCurrent)
      .map(({ name }) => name);
    if (missed.length === 0) continue;
    return `This hook lets ${formatList(missed, 'and')} pass where it answers "${trace.outcome}" to ${tool.name}, the same tool's name in other versions.`;
  }
  return null;
}
