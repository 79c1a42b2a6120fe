// Parses a handler's stdout as strictly as Antigravity does.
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
import { decodeMessage, DecodeError } from './protojson';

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

export interface InvalidReply {
  kind: 'invalid';
  cause:
    'not-json' | 'not-an-object' | 'shape' | 'decision' | 'tool-call-step' | 'metadata' | 'limit';
  detail: string;
  /** The key, decision or string that caused the rejection. */
  offendingValue: string | null;
}

export type ParsedReply = { kind: 'empty' } | { kind: 'valid'; reply: Reply } | InvalidReply;

function reject(
  cause: InvalidReply['cause'],
  detail: string,
  offendingValue: string | null = null,
): InvalidReply {
  return { kind: 'invalid', cause, detail, offendingValue };
}

/** JavaScript's `trim` removes a byte order mark, and Go's doesn't. */
function trimLikeGo(text: string): string {
  const isSpace = (at: number): boolean => /\p{White_Space}/u.test(text.charAt(at));
  let [start, end] = [0, text.length];
  while (start < end && isSpace(start)) start++;
  while (end > start && isSpace(end - 1)) end--;
  return text.slice(start, end);
}

/** Only for a handler that exited 0: after any other status, Antigravity discards stdout. */
export function parseReply(stdout: Output, event: EventFact, context: Context): ParsedReply {
  const text = trimLikeGo(stdout.bytes.toString());
  if (text === '') return { kind: 'empty' };
  if (stdout.isTruncated && text.startsWith('{')) {
    return reject('limit', `the reply is ${describeLimit('outputBytes')}`);
  }
  if (!stdout.isTruncated && !isUtf8(stdout.bytes)) return reject('not-json', 'invalid UTF-8');
  if (text.startsWith('\uFEFF')) return reject('not-json', 'it starts with a byte order mark');
  try {
    const root = parseStrictly(text);
    if (root === null) return reject('not-json', 'it is not exactly one JSON value');
    if (root.type !== 'object') {
      const offendingValue = root.type === 'string' ? (root.value as string) : null;
      return reject('not-an-object', `it is ${describeType(root)}, not an object`, offendingValue);
    }
    const reply: Reply = decodeMessage(root, event.reply, context);
    return findInvalidValue(reply, event, context) ?? { kind: 'valid', reply };
  } catch (error) {
    if (error instanceof DecodeError) return reject('shape', error.message, error.unknownKey);
    if (error instanceof InputError) return reject('limit', `the reply ${error.message}`);
    throw error;
  }
}

/** JSON.parse rejects a long non-JSON output quickly, but only the tree shows duplicate keys. */
function parseStrictly(text: string): JsonNode | null {
  try {
    JSON.parse(text);
  } catch {
    return null;
  }
  return parseJsonDocument(text).root;
}

/** Finds a value that Antigravity rejects although the reply has the right shape. */
function findInvalidValue(reply: Reply, event: EventFact, context: Context): InvalidReply | null {
  const { decision, injectSteps = [] } = reply;
  if (decision && event.decisions && !event.decisions.includes(decision)) {
    return reject('decision', `unsupported hook decision: ${decision}`, decision);
  }
  if (
    appliesTo(BEHAVIOURS.metadataStringDropsReply, context) &&
    injectSteps.some(hasStringMetadata)
  ) {
    return reject('metadata', 'a string value in systemMessage.metadata');
  }
  return injectSteps.some((step) => 'toolCall' in step)
    ? reject('tool-call-step', 'an injected toolCall step')
    : null;
}

function hasStringMetadata({ systemMessage }: JsonObject): boolean {
  const metadata = isJsonObject(systemMessage) ? systemMessage.metadata : null;
  return (
    isJsonObject(metadata) && Object.values(metadata).some((value) => typeof value === 'string')
  );
}
