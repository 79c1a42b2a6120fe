// Expands a word as far as the line itself shows. The engine's own expansion gives up on a word at
// its first unknown part, but the guard must still see the "/*" of "$DIR/*".
import type { ParameterExpansionPart, ParsedScript, Word, WordPart } from 'unbash';
import { UNKNOWN } from '../paths';
import type { Command } from './command';
import type { Scope } from './scope';

export interface Expansion {
  scope: Scope;
  /** Follows a substitution, and gives its output. */
  substitute(script: ParsedScript | undefined): string;
  /** Expands the text of one alternative in braces. */
  expandText(text: string): string[];
  /** Counts work, and throws past the limit. */
  spend(amount: number): void;
  /** Filled in with the names that came from the environment. */
  variables: string[];
  /** Filled in with the commands whose output was used. */
  substitutions: Command[];
}

/** Marks where an unquoted expansion splits a word. */
const BREAK = '\uE001';

/** The arguments that a word becomes. */
export function expandWord(word: Word, expansion: Expansion): string[] {
  const fields = expandAlternatives(word, expansion).flatMap((it) => it.split(BREAK));
  return /["']/.test(word.text) ? fields : fields.filter((it) => it !== '');
}

/** The value of an assignment, a redirect or a here-document, which is never split. */
export function expandToText(word: Pick<Word, 'text' | 'value' | 'parts'>, it: Expansion): string {
  return expandAlternatives(word, it, true).join(' ').replaceAll(BREAK, ' ');
}

function expandAlternatives(
  { text, value, parts }: Pick<Word, 'text' | 'value' | 'parts'>,
  expansion: Expansion,
  isQuoted = false,
): string[] {
  const values = parts ? joinParts(parts, expansion, isQuoted) : [value];
  return values.map((it) => expandHome(text, it, expansion.scope));
}

/** `text` is the word as it was written, since a `~` in quotes is not the home folder. */
export function expandHome(text: string, value: string, scope: Scope): string {
  if (text !== '~' && !text.startsWith('~/')) return value;
  return (scope.get('HOME')?.values[0] ?? '~') + value.slice(1);
}

function joinParts(parts: readonly WordPart[], expansion: Expansion, isQuoted: boolean): string[] {
  let values = [''];
  for (const part of parts) {
    const endings = expandPart(part, expansion, isQuoted);
    // Braces and variables that repeat each other can double a word with every step.
    const longest = endings.reduce((most, it) => Math.max(most, it.length), 0);
    if (part.type !== 'Literal' && part.type !== 'SingleQuoted')
      expansion.spend(values.length * endings.length * (1 + longest / 500));
    values = values.flatMap((start) => endings.map((ending) => start + ending));
  }
  return values;
}

function expandPart(part: WordPart, expansion: Expansion, isQuoted: boolean): string[] {
  const split = (values: readonly string[]): string[] => [
    values.map((it) => (isQuoted ? it : it.replace(/\s+/g, BREAK))).join(BREAK),
  ];
  switch (part.type) {
    case 'Literal':
    case 'SingleQuoted':
    case 'AnsiCQuoted':
    case 'Glob':
      return [part.value];
    case 'DoubleQuoted':
    case 'LocaleString':
      return joinParts(part.parts, expansion, true);
    case 'SimpleExpansion':
      return split(readVariable(part.text.slice(1), expansion));
    case 'ParameterExpansion':
      return split(expandParameter(part, expansion));
    case 'CommandExpansion':
      return split([expansion.substitute(part.script).trimEnd()]);
    case 'ProcessSubstitution':
      expansion.substitute(part.script);
      return [UNKNOWN];
    case 'BraceExpansion':
      return splitBraces(part.text).flatMap((text) => expansion.expandText(text));
    case 'ExtendedGlob':
      return ['*'];
    case 'ArithmeticExpansion':
      return ['0'];
  }
}

/** A range such as {1..100} gives its two ends, which stand for the rest. */
function splitBraces(text: string): string[] {
  const alternatives = [''];
  let depth = 0;
  for (const [piece] of text.slice(1, -1).matchAll(/"[^"]*"|'[^']*'|\\?./gs)) {
    depth += Number(piece === '{') - Number(piece === '}');
    if (piece === ',' && depth === 0) alternatives.push('');
    else alternatives[alternatives.length - 1] += piece;
  }
  return alternatives.length > 1 ? alternatives : text.slice(1, -1).split('..', 2);
}

function readVariable(name: string, expansion: Expansion): readonly string[] {
  const variable = expansion.scope.get(name);
  if (!variable) expansion.variables.push(name);
  expansion.substitutions.push(...(variable?.sources ?? []));
  return variable?.values ?? [UNKNOWN];
}

function expandParameter(part: ParameterExpansionPart, expansion: Expansion): readonly string[] {
  const { parameter, operation, prefix } = part;
  if (prefix === '#') return ['0'];
  if (prefix || (operation && operation.type !== 'Default')) return [UNKNOWN];
  if (!operation || operation.operator.endsWith('?')) return readVariable(parameter, expansion);
  const fallback = expandToText(operation.operand, expansion);
  if (operation.operator.endsWith('+')) return [fallback];
  const values = readVariable(parameter, expansion);
  return values.join('') === UNKNOWN || values.join('') === '' ? [fallback] : values;
}
