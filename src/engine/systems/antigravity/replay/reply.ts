import { isUtf8 } from 'node:buffer';
import type { Context } from '../../../model/context';
import type { Output } from '../../../process/run-process';
import { InputError } from '../../../text/errors';
import { isJsonObject, type JsonObject } from '../../../text/json';
import { describeType, parseJsonDocument, type JsonNode } from '../../../text/json-document';
import { describeLimit } from '../../../text/limits';
import { BEHAVIOURS } from '../facts/behaviours';
import type { EventFact } from '../facts/events';
import { appliesTo } from '../facts/fact';
import { DECISIONS } from '../facts/replies';
import { decodeMessage, Refusal } from './protojson';

export interface Reply {
  decision?: string;
  reason?: string;
  overwrite?: JsonObject;
  permissionOverrides?: string[];
  allowTool?: boolean;
  denyReason?: string;
  overwriteResult?: unknown;
  injectSteps?: JsonObject[];
  terminationBehavior?: string;
}

export interface RefusedReply {
  kind: 'refused';
  cause:
    'not-json' | 'not-an-object' | 'shape' | 'decision' | 'tool-call-step' | 'metadata' | 'limit';
  detail: string;
  /** The key, the decision or the string at fault. */
  culprit: string | null;
}

export type Reading = { kind: 'silence' } | { kind: 'reply'; reply: Reply } | RefusedReply;

function refused(
  cause: RefusedReply['cause'],
  detail: string,
  culprit: string | null = null,
): RefusedReply {
  return { kind: 'refused', cause, detail, culprit };
}

/** Go's idea of space leaves a byte order mark in, which `trim` would take. */
function trimLikeGo(text: string): string {
  const isSpace = (at: number): boolean => /\p{White_Space}/u.test(text.charAt(at));
  let [start, end] = [0, text.length];
  while (start < end && isSpace(start)) start++;
  while (end > start && isSpace(end - 1)) end--;
  return text.slice(start, end);
}

/** Reads the stdout of a handler that exited 0. */
export function readReply(stdout: Output, event: EventFact, context: Context): Reading {
  const text = trimLikeGo(stdout.bytes.toString());
  if (text === '') return { kind: 'silence' };
  if (stdout.isCut && text.startsWith('{')) {
    return refused('limit', `the reply is ${describeLimit('outputBytes')}`);
  }
  if (!stdout.isCut && !isUtf8(stdout.bytes)) return refused('not-json', 'invalid UTF-8');
  if (text.startsWith('\uFEFF')) return refused('not-json', 'it starts with a byte order mark');
  try {
    const root = parseStrictly(text);
    if (root === null) return refused('not-json', 'it is not exactly one JSON value');
    if (root.type !== 'object') {
      const culprit = root.type === 'string' ? (root.value as string) : null;
      return refused('not-an-object', `it is ${describeType(root)}, not an object`, culprit);
    }
    const reply: Reply = decodeMessage(root, event.reply, context);
    return refusedContent(reply, event, context) ?? { kind: 'reply', reply };
  } catch (error) {
    if (error instanceof Refusal) return refused('shape', error.message, error.unknownKey);
    if (error instanceof InputError) return refused('limit', `the reply ${error.message}`);
    throw error;
  }
}

/** JSON.parse turns a flood of text away at once; only the tree shows duplicate keys. */
function parseStrictly(text: string): JsonNode | null {
  try {
    JSON.parse(text);
  } catch {
    return null;
  }
  return parseJsonDocument(text).root;
}

/** What the host refuses in a reply of the right shape. */
function refusedContent(reply: Reply, event: EventFact, context: Context): RefusedReply | null {
  const { decision, injectSteps = [] } = reply;
  if (event.name === 'PreToolUse' && decision && !DECISIONS.some((known) => known === decision)) {
    return refused('decision', `unsupported hook decision: ${decision}`, decision);
  }
  if (
    appliesTo(BEHAVIOURS.metadataStringDropsReply, context) &&
    injectSteps.some(hasStringMetadata)
  ) {
    return refused('metadata', 'a string value in systemMessage.metadata');
  }
  return injectSteps.some((step) => 'toolCall' in step)
    ? refused('tool-call-step', 'an injected toolCall step')
    : null;
}

function hasStringMetadata({ systemMessage }: JsonObject): boolean {
  const metadata = isJsonObject(systemMessage) ? systemMessage.metadata : null;
  return (
    isJsonObject(metadata) && Object.values(metadata).some((value) => typeof value === 'string')
  );
}
