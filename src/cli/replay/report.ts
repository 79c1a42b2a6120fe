import {
  escapeControlCharacters,
  formatCount,
  formatTrace,
  type Context,
  type Note,
  type SourcedEvent,
  type Trace,
} from '../../engine/index';
import {
  formatRow,
  formatSummary,
  type Conversation,
  type ConversationSummary,
  type SummaryRow,
} from '../../engine/systems/antigravity/index';
import { JsonList } from '../json-list';
import { paint, write } from '../output';

export interface Ending {
  notes: string[];
  conversation: Conversation | undefined;
  summary: ConversationSummary;
}

/** Prints replays as they finish. */
export interface Report {
  add(trace: Trace, past: SourcedEvent, row: SummaryRow): Promise<void>;
  end(ending: Ending): Promise<void>;
}

const MAX_LINES = 20;

export function textReport(context: Context, { isBrief }: { isBrief: boolean }): Report {
  return {
    add: (trace, _, row) =>
      write(
        isBrief
          ? `${formatRow(row, paint)}\n`
          : `${row.index > 0 ? '\n' : ''}${formatTrace(trace, context, { paint, maxLines: MAX_LINES })}\n`,
      ),
    end: async ({ conversation, summary }) => {
      if (conversation) {
        const source =
          conversation.recordings.length > 0 ? 'as recorded' : 'rebuilt from its transcript';
        const heading = paint(
          'quiet',
          escapeControlCharacters(`Conversation ${conversation.id}, ${source}`),
        );
        await write(`\n${heading}\n${formatSummary(summary, paint)}\n`);
      } else if (summary.replayed > 1 && !summary.isDryRun) {
        const counts = Object.entries(summary.outcomes).map(
          ([outcome, times]) => `${times} ${outcome}`,
        );
        await write(`\n${formatCount(summary.replayed, 'event')}: ${counts.join(', ')}\n`);
      }
    },
  };
}

export function jsonReport(): Report {
  const list = new JsonList('replays');
  return {
    add: (trace, { rebuilt, incomplete, verdict }, { change }) =>
      list.add(
        Object.assign(replayJson(trace), { rebuilt, incomplete, hostVerdict: verdict, change }),
      ),
    end: ({ notes, conversation, summary }) =>
      list.end({
        notes,
        conversation: conversation
          ? {
              id: conversation.id,
              source: conversation.recordings.length > 0 ? 'recordings' : 'transcript',
            }
          : null,
        summary: conversation ? summary : null,
      }),
  };
}

function replayJson({
  system,
  event,
  tool,
  outcome,
  summary,
  reason,
  args,
  injected,
  notes,
  steps,
}: Trace): object {
  const texts = (list: Note[]): string[] => list.map(({ text }) => text);
  return {
    system,
    event,
    tool,
    outcome,
    summary,
    reason,
    args,
    injected,
    notes: texts(notes),
    steps: steps.map((step) => ({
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
      notes: texts(step.notes),
    })),
  };
}
