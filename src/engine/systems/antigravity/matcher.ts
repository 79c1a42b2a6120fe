// Compiles a group's matcher to a test of tool names, as Antigravity does.
import type { Matcher } from '../../model/system';
import { describeError } from '../../text/errors';
import { describeLimit, LIMITS } from '../../text/limits';
import { translateGoRegex } from './go-regex';

const PLAIN_NAMES = /^[\w|-]+$/;
const ONE_GROUP = /^\^?\((?:\?:)?([^()]*)\)\$?$/;
const NAME_WITH_WILDCARD = /^\^?([\w-]*)(?:\.\*([\w-]*))?\$?$/;
const MAX_REPEATS = 1000;
const MAX_CACHED = 500;
const compiled = new Map<string, Matcher>();

export function selectsEveryTool(pattern: string | null): pattern is null | '' | '*' {
  return pattern === null || pattern === '' || pattern === '*';
}

export function compileMatcher(pattern: string | null): Matcher {
  if (selectsEveryTool(pattern)) return { error: null, matches: () => true };
  if (compiled.size > MAX_CACHED) compiled.clear();
  const matcher = compiled.get(pattern) ?? compileWholeMatch(pattern);
  compiled.set(pattern, matcher);
  return matcher;
}

/** A Go regular expression that must match the whole name. It runs in linear time. */
export function compileWholeMatch(pattern: string): Matcher {
  if (PLAIN_NAMES.test(pattern)) {
    const names = new Set(pattern.split('|'));
    return { error: null, matches: (tool) => names.has(tool) };
  }
  if (getExpandedLength(pattern) > LIMITS.patternLength) {
    return { error: null, exceededLimit: describeLimit('patternLength'), matches: () => false };
  }
  return compileWildcards(pattern) ?? compileRegex(pattern);
}

/**
 * Most matchers are a list of names, some with one `.*`, such as `run_command|browser_.*`. Loading
 * the regex engine for them would add a fifth to the time of `hookbench check`. Null for any other.
 */
function compileWildcards(pattern: string): Matcher | null {
  const tests: ((tool: string) => boolean)[] = [];
  for (const alternative of (ONE_GROUP.exec(pattern)?.[1] ?? pattern).split('|')) {
    const [, start, end] = NAME_WITH_WILDCARD.exec(alternative) ?? [];
    if (start === undefined) return null;
    tests.push((tool) =>
      end === undefined
        ? tool === start
        : tool.startsWith(start) && tool.slice(start.length).endsWith(end) && !tool.includes('\n'),
    );
  }
  return { error: null, matches: (tool) => tests.some((test) => test(tool)) };
}

function compileRegex(pattern: string): Matcher {
  // eslint-disable-next-line @typescript-eslint/no-require-imports -- Large, and most files never need it.
  const { RE2JS, RE2JSSyntaxException } = require('re2js') as typeof import('re2js');
  try {
    const regex = RE2JS.compile(translateGoRegex(pattern));
    return { error: null, matches: (tool) => regex.matches(tool) };
  } catch (error) {
    if (!(error instanceof RE2JSSyntaxException))
      return { error: describeError(error), matches: () => false };
    const [description, source] = [error.getDescription(), error.getPattern()];
    const reason = source ? `${description}: \`${source}\`` : description;
    return { error: reason, matches: () => false };
  }
}

/** `(ab){3}` counts as three times `(ab)`. Compiling and matching cost at least that much. */
function getExpandedLength(pattern: string): number {
  if (pattern.length > LIMITS.patternLength) return pattern.length;
  const groupStarts: number[] = [];
  let [length, lastPart] = [0, 0];
  for (const [token, count] of pattern.matchAll(
    /\{(?:\d+,)?(\d{1,4}),?\}|\\.|\[\^?\]?[^\]]*\]|./gs,
  )) {
    if (count !== undefined) {
      // A larger count isn't added, so that it is reported as Go's error rather than as our limit.
      if (Number(count) <= MAX_REPEATS) length += lastPart * Math.max(Number(count) - 1, 0);
      continue;
    }
    if (token === '(') groupStarts.push(length);
    length++;
    lastPart = token === ')' ? length - (groupStarts.pop() ?? 0) : 1;
  }
  return length;
}
