// Finds what JSON's grammar allows at the cursor, in text that may be half typed.
import {
  createScanner,
  findNodeAtOffset,
  getLocation,
  parseTree,
  type Segment,
} from 'jsonc-parser';
import { getEnd, type Span } from '../engine/index';

/** A place for a key or a value, and the punctuation that one needs there. */
export interface JsonSlot {
  /** `member` is a new key with its value, `key` one that has its colon, and `item` is in an array. */
  kind: 'member' | 'key' | 'item' | 'value';
  /** The path of the object for a member or a key, and otherwise of the value. */
  path: Segment[];
  /** What is typed so far, which a completion replaces. */
  span: Span;
  typed: string;
  /** The object's other keys. */
  siblings: string[];
  /** The end of the previous member or item, if the comma after it is missing. */
  missingComma: number | null;
  needsCommaAfter: boolean;
}

interface Token extends Span {
  text: string;
}

const PUNCTUATION = /^[{}[\]:,]$/;
const CLOSED_STRING = /^"(?:[^"\\]|\\.)*"$/;

/** Null where nothing can be inserted, as in a comment or between a key and its colon. */
export function findSlot(text: string, offset: number): JsonSlot | null {
  const span = findWord(text, offset);
  if (!span) return null;
  const typed = text.slice(span.offset, getEnd(span));
  // The word is blanked out, so that an open quote doesn't swallow the rest of its line.
  const rest = text.slice(0, span.offset) + ' '.repeat(span.length) + text.slice(getEnd(span));
  const tokens = [...scan(rest)].filter((token) => !isComment(token));
  const previous = tokens.findLast((token) => token.offset < span.offset);
  const next = tokens.find((token) => token.offset >= span.offset)?.text ?? '';
  const isLast = ['', ',', '}', ']'].includes(next);
  const slot = { span, typed, siblings: [], missingComma: null, needsCommaAfter: !isLast };
  if (!previous) return next === '' ? { ...slot, kind: 'value', path: [] } : null;

  // With a string in the slot, the parser tells whether that is a key, and of which object.
  const opensSlot = /^[{[:,]$/.test(previous.text);
  const head = rest.slice(0, getEnd(previous)) + (opensSlot ? '' : ',');
  const tail = rest.slice(getEnd(previous));
  const { path, isAtPropertyKey } = getLocation(`${head}""`, head.length + 1);
  if (previous.text === ':') {
    const following = tokens[tokens.indexOf(previous) + 2]?.text;
    return isLast || following === ':' ? { ...slot, kind: 'value', path } : null;
  }
  const isAfterValue = getEnd(previous) < span.offset && next !== ':';
  if (path.length === 0 || (!opensSlot && !isAfterValue)) return null;
  const missingComma = opensSlot ? null : getEnd(previous);
  if (!isAtPropertyKey) return next === ':' ? null : { ...slot, kind: 'item', path, missingComma };

  const kind = next === ':' ? 'key' : 'member';
  const filler = kind === 'key' ? '""' : `"":0${isLast ? '' : ','}`;
  const siblings = getSiblingKeys(head + filler + tail, head.length);
  return { ...slot, kind, path: path.slice(0, -1), siblings, missingComma };
}

/** The string or bare word at the cursor, or else an empty span. */
function findWord(text: string, offset: number): Span | null {
  for (const token of scan(text)) {
    if (token.offset >= offset) break;
    if (getEnd(token) < offset || PUNCTUATION.test(token.text)) continue;
    if (isComment(token)) return null;
    if (!token.text.startsWith('"')) return token;
    if (CLOSED_STRING.test(token.text)) return getEnd(token) === offset ? null : token;
    return { offset: token.offset, length: offset - token.offset };
  }
  return { offset, length: 0 };
}

function getSiblingKeys(text: string, keyOffset: number): string[] {
  const root = parseTree(text);
  const own = root && findNodeAtOffset(root, keyOffset)?.parent;
  const others = own?.parent?.children?.filter((property) => property !== own) ?? [];
  return others.map((property) => String(property.children?.[0]?.value));
}

/** Every token but white space. */
function* scan(text: string): Generator<Token> {
  const scanner = createScanner(text);
  while (scanner.getPosition() < text.length) {
    scanner.scan();
    const offset = scanner.getTokenOffset();
    const source = text.slice(offset, scanner.getPosition());
    if (source.trim() !== '') yield { offset, length: source.length, text: source };
  }
}

function isComment({ text }: Token): boolean {
  return text.startsWith('//') || text.startsWith('/*');
}
