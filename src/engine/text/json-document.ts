import {
  parseTree,
  printParseErrorCode,
  visit,
  type Node,
  type ParseError as JsoncError,
} from 'jsonc-parser';
import { InputError } from './errors';
import { describeLimit, LIMITS } from './limits';
import { toSpan, type Span } from './span';

export type JsonNode = Node;

export interface ParseError {
  kind: 'comment' | 'trailing-comma' | 'syntax';
  /** A noun phrase, such as "a missing comma". */
  description: string;
  span: Span;
}

/** JSON with positions. Broken text still gives as much of the tree as can be made out. */
export interface JsonDocument {
  text: string;
  root: JsonNode | null;
  /** Everything that strict JSON forbids, in the order of the text. */
  errors: ParseError[];
}

export interface Property {
  key: string;
  keyNode: JsonNode;
  /** Null while the value is still to be typed. */
  value: JsonNode | null;
  node: JsonNode;
}

const DESCRIPTIONS: Partial<Record<ReturnType<typeof printParseErrorCode>, string>> = {
  InvalidSymbol: 'text that is not JSON',
  PropertyNameExpected: 'a missing key in double quotes',
  ValueExpected: 'a missing value',
  ColonExpected: 'a missing colon',
  CommaExpected: 'a missing comma',
  CloseBraceExpected: 'a missing "}"',
  CloseBracketExpected: 'a missing "]"',
  EndOfFileExpected: 'text after the end of the JSON',
  UnexpectedEndOfComment: 'a comment that is never closed',
  UnexpectedEndOfString: 'a string that is never closed',
  InvalidUnicode: 'a \\u that is not followed by four hex digits',
  InvalidEscapeCharacter: 'a backslash that is not doubled',
  InvalidCharacter: 'a raw tab or other control character inside a string',
};

/** Throws an InputError, which completes "The file …", past the limit on nesting. */
export function parseJsonDocument(text: string): JsonDocument {
  const strict = parseStrictly(text);
  if (strict) return { text, root: strict, errors: [] };
  const errors = findCommentsAndTrailingCommas(text);
  const jsoncErrors: JsoncError[] = [];
  const root = parseTree(text, jsoncErrors, { allowTrailingComma: true }) ?? null;
  for (const error of jsoncErrors) {
    const description = DESCRIPTIONS[printParseErrorCode(error.error)] ?? 'a malformed number';
    errors.push({ kind: 'syntax', description, span: toSpan(error) });
  }
  return { text, root, errors: errors.sort((a, b) => a.span.offset - b.span.offset) };
}

/** The fast path, a single pass. Null unless the text is valid JSON. */
function parseStrictly(text: string): JsonNode | null {
  const jsoncErrors: JsoncError[] = [];
  try {
    const root = parseTree(text, jsoncErrors, { disallowComments: true });
    return root && jsoncErrors.length === 0 && !nestsDeeper(root, LIMITS.nesting) ? root : null;
  } catch (error) {
    // The parser recurses, and far past our limit on nesting it runs out of stack.
    if (error instanceof RangeError) return null;
    throw error;
  }
}

function nestsDeeper({ type, children }: JsonNode, maxDepth: number): boolean {
  if (!children) return false;
  const left = type === 'property' ? maxDepth : maxDepth - 1;
  return left < 0 || children.some((child) => nestsDeeper(child, left));
}

/** Finds the comments and trailing commas that the parser forgives, and guards its recursion. */
function findCommentsAndTrailingCommas(text: string): ParseError[] {
  const errors: ParseError[] = [];
  let depth = 0;
  let comma: Span | null = null;
  const forgetComma = (): void => {
    comma = null;
  };
  const enter = (): void => {
    forgetComma();
    if (++depth > LIMITS.nesting) throw new InputError(`is ${describeLimit('nesting')}`);
  };
  const leave = (): void => {
    if (comma)
      errors.push({ kind: 'trailing-comma', description: 'a trailing comma', span: comma });
    forgetComma();
    depth--;
  };
  visit(
    text,
    {
      onObjectBegin: enter,
      onArrayBegin: enter,
      onObjectEnd: leave,
      onArrayEnd: leave,
      onObjectProperty: forgetComma,
      onLiteralValue: forgetComma,
      onError: forgetComma,
      onSeparator: (character, offset, length) => {
        comma = character === ',' ? { offset, length } : null;
      },
      onComment: (offset, length) => {
        errors.push({ kind: 'comment', description: 'a comment', span: { offset, length } });
      },
    },
    { allowTrailingComma: true },
  );
  return errors;
}

/** In the order of the text, duplicates included. Empty for anything but an object. */
export function getProperties(node: JsonNode | null): Property[] {
  if (node?.type !== 'object') return [];
  // A plain loop: loading asks this of every object many times, and flatMap is far slower.
  const properties: Property[] = [];
  for (const child of node.children ?? []) {
    const [keyNode, value] = [child.children?.[0], child.children?.[1] ?? null];
    if (keyNode) properties.push({ key: keyNode.value as string, keyNode, value, node: child });
  }
  return properties;
}

export function getItems(node: JsonNode | null): JsonNode[] {
  return node?.type === 'array' ? (node.children ?? []) : [];
}

export function getString(node: JsonNode | null | undefined): string | null {
  return node?.type === 'string' ? (node.value as string) : null;
}

export function getSourceText(node: Span, text: string): string {
  return text.slice(node.offset, node.offset + node.length);
}

/** "a string", "an array", "null". */
export function describeType(node: JsonNode): string {
  if (node.type === 'null') return 'null';
  return `${node.type === 'array' || node.type === 'object' ? 'an' : 'a'} ${node.type}`;
}
