// Merges the errors and warnings that replays raised over all of a handler's probe runs.
import type { ProbeRun } from '../../model/probe';
import { findNote, type Note, type SharedNoteCode, type Step } from '../../model/trace';
import { formatCount, formatList, quote, truncate } from '../../text/format';

/** How Python, Node and jq report a value that isn't there. */
const MISSING_VALUE = /KeyError|NoneType|of (undefined|null)|Cannot (index|iterate over) null/;
const FILE_DROPPED: SharedNoteCode = 'file-dropped';
const MAX_TOOLS_NAMED = 4;
const MAX_REPLY_LENGTH = 120;

/** Returns each error or warning once, with the handler's output and the samples on which it occurred. */
export function mergeRunNotes(runs: readonly ProbeRun[]): Note[] {
  const groups = new Map<string, { note: Note; affected: ProbeRun[] }>();
  for (const run of runs) {
    const problems = getProblemNotes(run);
    // This note gives a measured time, so its text differs from run to run.
    const timed = findNote(problems, 'output-held-open');
    for (const note of problems) {
      const key = [note.level, note.code, note === timed ? '' : note.text].join(' ');
      const group = groups.get(key) ?? { note, affected: [] };
      group.affected.push(run);
      groups.set(key, group);
    }
  }
  return [...groups.values()].map(({ note, affected }) => {
    const output = note.level === 'error' ? describeOutput(affected[0]?.step) : [];
    return { ...note, text: [note.text, ...output, describeSamples(affected, runs)].join(' ') };
  });
}

function getProblemNotes({ step, tool, trace }: ProbeRun): Note[] {
  // If the handler never started, the cause (such as a missing interpreter) is on the trace.
  // A dropped file is not that cause, and is reported once, on the file itself.
  const notes = step?.notes ?? trace.notes.filter(({ code }) => code !== FILE_DROPPED);
  const problems = notes.filter(({ level }) => level !== 'info');
  if (tool?.args !== null || !MISSING_VALUE.test(step?.stderr ?? '')) return problems;
  const crash = findNote(problems, 'crash');
  const caveat = `The arguments of ${tool.name} are unknown, so the sample had none. A real call may work.`;
  return problems.map((note) =>
    note === crash ? { ...note, level: 'warning', text: `${note.text} ${caveat}` } : note,
  );
}

/** Describes what a failing handler printed, and the consequence. */
function describeOutput(step: Step | undefined): string[] {
  if (!step) return [];
  const reply = step.stdout?.trim();
  const printed = reply ? [`It printed ${quoteReply(reply)}.`] : [];
  if (step.status === 'ok') return printed;
  const consequences = step.notes.filter(({ level }) => level === 'info').map(({ text }) => text);
  if (step.status === 'bad-reply') return [...printed, ...consequences];
  const lines = step.stderr?.trim().split(/\r?\n/) ?? [];
  const error = lines.findLast((line) => /^\w*(Error|Exception)\b/.test(line)) ?? lines.at(-1);
  return error ? [`Its stderr says ${quote(error)}.`, ...consequences] : consequences;
}

/** A JSON object is shown bare, because it is hard to read with its quotes escaped. */
function quoteReply(reply: string): string {
  return /^\{.*\}$/.test(reply) ? truncate(reply, MAX_REPLY_LENGTH) : quote(reply);
}

function describeSamples(affected: readonly ProbeRun[], all: readonly ProbeRun[]): string {
  const [first] = affected;
  const event = first?.trace.event;
  const tools = [...new Set(affected.flatMap(({ tool }) => tool?.name ?? []))];
  if (tools.length === 0) return `Seen on a sample ${event}.`;
  if (tools.length > 1 && affected.length === all.length) return `Seen on every sample ${event}.`;
  const rest = tools.splice(MAX_TOOLS_NAMED).length;
  const names = formatList(rest > 0 ? [...tools, formatCount(rest, 'more tool')] : tools, 'and');
  if (!affected.every(({ variant }) => variant !== null))
    return `Seen on a sample ${event} for ${names}.`;
  const isOneVariant = affected.every(({ variant }) => variant === first?.variant);
  return `Seen on a sample ${event} for ${names}, ${isOneVariant ? '' : 'for example '}${first?.variant}.`;
}
