import type { ParameterExpansionPart, Word, WordPart } from 'unbash';
import { MAX_COMMAND_LENGTH, type ShellWord, type Variables } from './model';

interface Expansion {
  lookUp: Variables;
  /** Where the parsed text starts in the command. */
  base: number;
  word: ShellWord;
}

/** Expands a word as sh would, as far as that can be known without running anything. */
export function expandWord(word: Word, lookUp: Variables, base: number): ShellWord {
  const expanded: ShellWord = {
    value: null,
    source: word.text,
    span: { offset: base + word.pos, length: word.end - word.pos },
    isLiteral: true,
    variables: [],
  };
  expanded.value = expandValue(word, { lookUp, base, word: expanded }, false);
  return expanded;
}

function expandValue(word: Word, expansion: Expansion, isQuoted: boolean): string | null {
  const value = word.parts ? joinParts(word.parts, expansion, isQuoted) : word.value;
  if (isQuoted || !word.text.startsWith('~')) return value;
  expansion.word.isLiteral = false;
  const home = expansion.lookUp('HOME');
  return value !== null && home && /^~(\/|$)/.test(word.text) ? home + value.slice(1) : null;
}

function joinParts(
  parts: readonly WordPart[],
  expansion: Expansion,
  isQuoted: boolean,
): string | null {
  const values = parts.map((part) => expandPart(part, expansion, isQuoted));
  const length = values.reduce((sum, value) => sum + (value?.length ?? Infinity), 0);
  // Variables that repeat each other can double a value with every step.
  return length > MAX_COMMAND_LENGTH ? null : values.join('');
}

function expandPart(part: WordPart, expansion: Expansion, isQuoted: boolean): string | null {
  if (part.type === 'Literal' || part.type === 'SingleQuoted') return part.value;
  if (part.type === 'DoubleQuoted') return joinParts(part.parts, expansion, true);
  expansion.word.isLiteral = false;
  const value =
    part.type === 'SimpleExpansion'
      ? readVariable(part.text.slice(1), part, expansion)
      : part.type === 'ParameterExpansion'
        ? expandParameter(part, expansion, isQuoted)
        : null;
  // Outside quotes the shell splits and globs the result, and so makes other words of it.
  return !isQuoted && value !== null && /[\s*?[]/.test(value) ? null : value;
}

function expandParameter(
  part: ParameterExpansionPart,
  expansion: Expansion,
  isQuoted: boolean,
): string | null {
  const { parameter, operation, prefix, index } = part;
  if (prefix || index) return null;
  if (!operation) return readVariable(parameter, part, expansion);
  if (operation.type !== 'Default' || !operation.operator.endsWith('-')) return null;
  const value = expansion.lookUp(parameter);
  if (value === undefined) return null;
  const usesDefault = value === null || (value === '' && operation.operator === ':-');
  return usesDefault ? expandValue(operation.operand, expansion, isQuoted) : value;
}

function readVariable(name: string, { pos, end }: WordPart, expansion: Expansion): string | null {
  const value = expansion.lookUp(name);
  if (typeof value === 'string') return value;
  const span = { offset: expansion.base + pos, length: end - pos };
  expansion.word.variables.push({ name, span, isUnset: value === null });
  return null;
}
