// The outputs of `hookbench replay`: traces as text, a line for each try, a conversation summary, and JSON.
import {
  describeVerdict,
  escapeControlCharacters,
  formatCount,
  formatTrace,
  getTraceTone,
  OutcomeCounter,
  truncate,
  type Context,
  type Note,
  type SourcedEvent,
  type Trace,
  type Try,
} from '../../engine/index';
import {
  describeSources,
  formatRow,
  formatSummary,
  type Conversation,
  type Summarizer,
} from '../../engine/systems/antigravity/index';
import { JsonList } from '../json-list';
import { toNoteTexts } from '../notes';
import { paint, printError, write } from '../output';
import type { ExpectedOutcomes } from './expect';

/** Prints replays as they finish. */
export interface Report {
  add(trace: Trace, source: SourcedEvent): Promise<void>;
  end(notes: readonly Note[]): Promise<void>;
}

/** A conversation's replay is also compared with what happened at the time. */
export interface Comparison {
  conversation: Conversation;
  summarizer: Summarizer;
}

const MAX_LINES = 20;
const OUTCOME_WIDTH = 'blocked'.length;
const MAX_TRY_WIDTH = 48;

/** Each trace, then the counts of outcomes. */
export function createTextReport(context: Context): Report {
  const outcomes = new OutcomeCounter();
  return {
    add: (trace) => {
      outcomes.add(trace.outcome);
      return writeTrace(trace, context, outcomes.total === 1);
    },
    end: async () => {
      if (outcomes.total < 2 || outcomes.isDryRun) return;
      const counts = Object.entries(outcomes.getCounts()).map(
        ([outcome, count]) => `${count} ${outcome}`,
      );
      await write(`\n${formatCount(outcomes.total, 'event')}: ${counts.join(', ')}\n`);
    },
  };
}

/** A line for each try. A warning that they share is printed once, after them. */
export function createTriesReport(
  tries: ReadonlyMap<SourcedEvent, Try>,
  expected: ExpectedOutcomes | null,
): Report {
  const labels = new Map(
    Array.from(tries, ([source, { kind, text }]) => [
      source,
      escapeControlCharacters(truncate(kind === 'command' ? text : `${kind} ${text}`, 200)),
    ]),
  );
  const lengths = [...labels.values()].map(({ length }) => length);
  const width = Math.max(0, ...lengths.filter((length) => length <= MAX_TRY_WIDTH));
  const warnings = new Set<string>();
  return {
    add: (trace, source) => {
      for (const { level, text } of [trace, ...trace.steps].flatMap(({ notes }) => notes))
        if (level !== 'info') warnings.add(escapeControlCharacters(text));
      const mark = expected
        ? expected.includes(trace)
          ? paint('good', '✓ ')
          : paint('bad', '✗ ')
        : '';
      const outcome = paint(
        getTraceTone(trace),
        (trace.outcome ?? 'dry run').padEnd(OUTCOME_WIDTH),
      );
      const detail = escapeControlCharacters(describeVerdict(trace));
      const label = labels.get(source) ?? '';
      const rest = detail ? `${label.padEnd(width)}  ${paint('quiet', detail)}` : label;
      return write(`${mark}${outcome}  ${rest}\n`);
    },
    end: async () => warnings.forEach(printError),
  };
}

/** A row or a trace for each event, then the summary. */
export function createConversationReport(
  { conversation, summarizer }: Comparison,
  context: Context,
  showsTraces: boolean,
): Report {
  return {
    add: (trace, source) => {
      const row = summarizer.add(source, trace);
      return showsTraces
        ? writeTrace(trace, context, row.index === 0)
        : write(`${formatRow(row, paint)}\n`);
    },
    end: () => {
      const summary = summarizer.getSummary();
      const origin = summary.replayed > 0 ? `, ${describeSources(summary)}` : '';
      const heading = escapeControlCharacters(`Conversation ${conversation.id}${origin}`);
      return write(`\n${paint('quiet', heading)}\n${formatSummary(summary, paint)}\n`);
    },
  };
}

export function createJsonReport(comparison: Comparison | undefined): Report {
  const list = new JsonList('replays');
  const { conversation, summarizer } = comparison ?? {};
  return {
    add: (trace, source) =>
      list.add(toReplayJson(trace, source, summarizer?.add(source, trace).change ?? null)),
    end: (notes) => {
      const summary = summarizer?.getSummary() ?? null;
      return list.end({
        notes: [...(summary?.notes ?? []), ...toNoteTexts(notes)],
        conversation: conversation
          ? {
              id: conversation.id,
              source: conversation.recordings.length > 0 ? 'recordings' : 'transcript',
            }
          : null,
        summary,
      });
    },
  };
}

function writeTrace(trace: Trace, context: Context, isFirst: boolean): Promise<void> {
  return write(
    `${isFirst ? '' : '\n'}${formatTrace(trace, context, { paint, maxLines: MAX_LINES })}\n`,
  );
}

/** These field names are released, so they don't follow a rename in the engine. */
function toReplayJson(trace: Trace, source: SourcedEvent, change: string | null): object {
  return {
    system: trace.system,
    event: trace.event,
    tool: trace.tool,
    outcome: trace.outcome,
    summary: trace.summary,
    reason: trace.reason,
    args: trace.args,
    injected: trace.injected,
    notes: toNoteTexts(trace.notes),
    steps: trace.steps.map((step) => ({
      hook: step.hook,
      file: step.file,
      command: step.command,
      folder: step.folder,
      status: step.status,
      exitCode: step.exitCode,
      stdout: step.stdout,
      stderr: step.stderr,
      durationMs: step.durationMs === null ? null : Math.round(step.durationMs * 10) / 10,
      reading: step.interpretation,
      told: step.modelMessages,
      details: step.details,
      notes: toNoteTexts(step.notes),
    })),
    rebuilt: source.rebuilt,
    incomplete: source.incomplete,
    hostVerdict: source.verdict,
    change,
  };
}
