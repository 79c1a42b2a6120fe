import type { Note, Step } from '../../model/trace';
import { formatCount, formatList, quote, truncate } from '../../text/format';
import type { Symptom } from './symptom';
import type { Trial } from './trials';

/** How Python, Node and jq report a value that isn't there. */
const MISSING_VALUE = /KeyError|NoneType|of (undefined|null)|Cannot (index|iterate over) null/;
const MOST_TOOLS_NAMED = 4;
const MOST_SHOWN = 120;

interface Sighting {
  note: Note;
  trial: Trial;
}

/** The engine's own notes on the replies, each once, with the samples that drew it. */
export function replySymptoms(trials: readonly Trial[]): Symptom[] {
  const byNote = new Map<string, [Sighting, ...Sighting[]]>();
  for (const trial of trials) {
    for (const note of faultsIn(trial)) {
      const key = `${note.level} ${note.code} ${note.text.replace(/[\d.]+ m?s\b/g, '')}`;
      byNote.set(key, [...(byNote.get(key) ?? []), { note, trial }] as [Sighting]);
    }
  }
  return [...byNote.values()].map((sightings) => {
    const [{ note, trial }] = sightings;
    const isError = note.level === 'error';
    const where = describeSamples(
      sightings.map((seen) => seen.trial),
      trials,
    );
    return {
      rule: note.code,
      severity: isError ? 'error' : 'warning',
      effect: isError ? 'fails' : 'risk',
      message: [note.text, ...(isError ? circumstances(trial.step) : []), where].join(' '),
    };
  });
}

function faultsIn({ step, tool, trace }: Trial): Note[] {
  // A handler that never started has its cause, such as a missing interpreter, on the trace.
  const notes = step?.notes ?? trace.notes.filter(({ code }) => code !== 'file-dropped');
  const faults = notes.filter(({ level }) => level !== 'info');
  if (tool?.args !== null || !MISSING_VALUE.test(step?.stderr ?? '')) return faults;
  const excuse = `The arguments of ${tool.name} are not known, so the sample had none; a real call may work.`;
  return faults.map((note) =>
    note.code === 'crash' ? { ...note, level: 'warning', text: `${note.text} ${excuse}` } : note,
  );
}

/** What a faulty handler printed, and what the host does next. */
function circumstances(step: Step | undefined): string[] {
  if (!step) return [];
  const reply = step.stdout?.trim();
  const printed = reply ? [`It printed ${shown(reply)}.`] : [];
  if (step.status === 'ok') return printed;
  const remarks = step.notes.filter(({ level }) => level === 'info').map(({ text }) => text);
  if (step.status === 'bad-reply') return [...printed, ...remarks];
  const lines = step.stderr?.trim().split(/\r?\n/) ?? [];
  const telling = lines.findLast((line) => /^\w*(Error|Exception)\b/.test(line)) ?? lines.at(-1);
  return telling ? [`Its stderr says ${quote(telling)}.`, ...remarks] : remarks;
}

/** JSON is its own quotation, and is hard to read inside another. */
function shown(reply: string): string {
  return /^\{.*\}$/.test(reply) ? truncate(reply, MOST_SHOWN) : quote(reply);
}

function describeSamples(seen: Trial[], all: readonly Trial[]): string {
  const event = seen[0]?.trace.event;
  const tools = [...new Set(seen.flatMap(({ tool }) => tool?.name ?? []))];
  if (tools.length === 0) return `Seen on a sample ${event}.`;
  if (tools.length > 1 && seen.length === all.length) return `Seen on every sample ${event}.`;
  const rest = tools.splice(MOST_TOOLS_NAMED).length;
  const names = formatList(rest > 0 ? [...tools, formatCount(rest, 'more tool')] : tools, 'and');
  const decoy = seen.every(({ isDecoy }) => isDecoy) ? ', on a file that guards often refuse' : '';
  return `Seen on a sample ${event} for ${names}${decoy}.`;
}
