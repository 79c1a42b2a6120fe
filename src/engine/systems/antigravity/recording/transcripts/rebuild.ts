import { dirname } from 'node:path';
import { isNote, type PastVerdict, type SourcedEvent, type Turn } from '../../../../model/event';
import { createNote, type Note } from '../../../../model/trace';
import { DAMAGED_RECORD } from '../../../../replay/read-payloads';
import type { Context } from '../../../../model/context';
import { asString, type JsonObject } from '../../../../text/json';
import { COMMON_FIELDS, findEventFact, type EventName } from '../../facts/events';
import { appliesTo } from '../../facts/fact';
import {
  extractPrompt,
  PROMPT_ROW,
  REFUSED_BY_USER,
  STOPPED_BY_HOOK,
} from '../../facts/transcripts';
import { SYSTEM_ID } from '../../model';
import { getConversationFolder, type Transcript } from './locate';
import { hasTruncatedCalls } from './rows';
import { readSteps, type CallResult, type TranscriptStep } from './steps';

/** The prompt of one turn, and the counters that Antigravity resets with each turn. */
interface CountedTurn extends Turn {
  invocations: number;
  stops: number;
}

type EventParts = [
  name: EventName,
  fields: JsonObject,
  incomplete?: boolean,
  verdict?: PastVerdict | null,
];

/** The events that Antigravity must have fired in a conversation, with this workspace's roots. */
export async function* rebuildEvents(
  transcript: Transcript,
  context: Context,
): AsyncGenerator<SourcedEvent | Note> {
  const unsent = getUnsentFields(context);
  const common: JsonObject = {
    conversationId: transcript.id,
    workspacePaths: [...context.workspaces],
    transcriptPath: transcript.path,
    artifactDirectoryPath: getConversationFolder(transcript.path) ?? dirname(transcript.path),
    cwd: context.workspaces[0] ?? context.home,
  };
  let turn: CountedTurn | null = null;
  let turns = 0;
  for await (const step of readSteps(transcript.path)) {
    if (isNote(step)) {
      yield step;
      continue;
    }
    const { row, calls } = step;
    const parts: EventParts[] = turn ? [] : [['SessionStart', {}]];
    const isPrompt = row.type === PROMPT_ROW;
    if (isPrompt || !turn) {
      turn = {
        number: ++turns,
        prompt: isPrompt ? extractPrompt(asString(row.content)) : '',
        invocations: 0,
        stops: 0,
      };
    }
    if (calls.length === 0 && hasTruncatedCalls(row)) {
      yield createNote(
        'warning',
        DAMAGED_RECORD,
        `Step ${row.step_index} was skipped: the transcript left out its calls.`,
      );
      continue;
    }
    if (asString(row.model)) common.modelName = asString(row.model);
    const time = new Date(asString(row.created_at));
    const at = Number.isNaN(time.getTime()) ? null : time.toISOString();
    for (const [name, fields, incomplete = false, verdict = null] of parts.concat(
      isPrompt ? [] : [...listInvocationEvents(step, turn)],
    )) {
      // Spreading makes V8 build a new shape for each payload, which doubles time and memory.
      const named = { lastUserInput: turn.prompt, hookEventName: name };
      const payload: JsonObject = Object.assign({}, common, named, fields);
      unsent.forEach((field) => Reflect.deleteProperty(payload, field));
      const event = { system: SYSTEM_ID, name, payload };
      yield { event, at, rebuilt: true, incomplete, verdict, turn };
    }
  }
}

function getUnsentFields(context: Context): string[] {
  return Object.entries({ ...COMMON_FIELDS, ...findEventFact('Stop')?.fields })
    .filter(([, field]) => !appliesTo(field, context))
    .map(([name]) => name);
}

function* listInvocationEvents(
  { row, calls }: TranscriptStep,
  turn: CountedTurn,
): Generator<EventParts> {
  const counters = { invocationNum: turn.invocations++, initialNumSteps: row.step_index };
  yield ['PreInvocation', counters];
  for (const [position, { name, args, isTruncated, result }] of calls.entries()) {
    const fields = { toolCall: { name, args }, stepIdx: row.step_index + 1 + position };
    const verdict = getVerdict(result);
    yield ['PreToolUse', fields, isTruncated, verdict];
    if (result && !verdict?.stopped && !verdict?.isRefused) {
      yield ['PostToolUse', { error: result.error, ...fields }, isTruncated];
    }
  }
  yield ['PostInvocation', counters];
  if (calls.length > 0 || row.status === 'RUNNING') return;
  const executionNum = turn.stops++;
  const ending = { terminationReason: 'NO_TOOL_CALL', error: '', fullyIdle: true };
  yield ['Stop', { executionNum, continuationActive: executionNum > 0, ...ending }];
}

function getVerdict(result: CallResult | null): PastVerdict | null {
  if (!result) return null;
  const stopped = STOPPED_BY_HOOK.test(result.error);
  const isRefused = !stopped && REFUSED_BY_USER.test(result.error);
  const message = stopped || isRefused ? result.error : null;
  return { stopped, isRefused, message, isInferred: false };
}
