// Finds the JSON string under the cursor, for completions and hovers on values.
import { basename } from 'node:path';
import { getLocation } from 'jsonc-parser';
import { getSourceText, toSpan, type EventInfo, type Span } from '../engine/index';
import type { HookDocument } from './document';

/** A string under one of the system's events. */
export interface StringValue {
  event: EventInfo;
  /** In lower case. */
  key: string;
  value: string;
  span: Span;
  /** The text between the opening quote and the cursor, with its JSON escapes. */
  before: string;
  after: string;
}

/** Whether the file is the system's own JSON, within the limits, and so safe to parse again. */
export function isReadableJson({ file, system }: HookDocument): boolean {
  const isOwn =
    system.fileName.test(basename(file.path)) ||
    (file.scope === 'agent' && file.discovery === 'read');
  return isOwn && file.loads !== null && system.getKeySchema !== undefined;
}

/**
 * The string that the cursor is inside. This reads the text and not the loaded hooks, because a
 * half-typed matcher group has no handler yet.
 */
export function findStringValue(document: HookDocument, offset: number): StringValue | null {
  if (!isReadableJson(document)) return null;
  const { text } = document.file;
  const { path, previousNode: node, isAtPropertyKey } = getLocation(text, offset);
  const keys = path.map((segment) => String(segment).toLowerCase());
  const key = keys.at(-1);
  // The innermost key is tried first, since a hook may itself be named like an event.
  const [event] = keys
    .toReversed()
    .flatMap((name) => document.system.events.filter((known) => known.name.toLowerCase() === name));
  if (isAtPropertyKey || node?.type !== 'string' || !event || key === undefined) return null;

  const content = /^"((?:[^"\\]|\\.)*)/.exec(getSourceText(node, text))?.[1] ?? '';
  const at = offset - node.offset - 1;
  if (at < 0 || at > content.length) return null;
  const [before, after] = [content.slice(0, at), content.slice(at)];
  return { event, key, value: node.value as string, span: toSpan(node), before, after };
}
