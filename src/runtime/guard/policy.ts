// Reads a policy's text. The runtime and the editor both use it, so they agree on what is broken.
import { InputError } from '../../engine/text/errors';
import { didYouMean, formatList, quote } from '../../engine/text/format';
import {
  describeType,
  getItems,
  getProperties,
  parseJsonDocument,
  type JsonNode,
} from '../../engine/text/json-document';
import type { JsonValue } from '../../engine/text/json';
import { describeLimit, LIMITS } from '../../engine/text/limits';
import { START, toSpan, type Span } from '../../engine/text/span';
import { POLICY_VERSION } from './formats';
import { PRESETS, type FileRule, type Policy } from './model';

export const POLICY_KEYS = ['version', 'presets', 'off', 'commands', 'files', 'runners'] as const;
export const RULE_KEYS = {
  commands: ['match', 'decision', 'reason'],
  files: ['match', 'on', 'decision', 'reason'],
} as const;
export const POLICY_DECISIONS = ['deny', 'ask', 'allow'] as const;
export const FILE_ACCESSES = ['read', 'write'] as const;

/** A fault for which the guard refuses every call. */
export interface PolicyProblem {
  /** The fault, then the fix. */
  message: string;
  /** In the text that was given, counting any byte order mark. */
  span: Span;
}

export interface ParsedPolicy {
  /** Null if there is any problem. */
  policy: Policy | null;
  /** In the order of the text. */
  problems: PolicyProblem[];
  /** As much of the tree as could be made out. */
  root: JsonNode | null;
}

export function parsePolicy(text: string): ParsedPolicy {
  const fail = (message: string): ParsedPolicy => ({
    policy: null,
    problems: [{ message, span: START }],
    root: null,
  });
  if (text.length > LIMITS.configBytes)
    return fail(`The file is ${describeLimit('configBytes')}. Shorten it.`);
  if (text.includes('\0')) return fail('The file is not UTF-8 text. Save it as UTF-8.');
  if (text.trim() === '') return fail(`The file is empty. Write {"version": ${POLICY_VERSION}}.`);
  try {
    // A space keeps the offsets that a byte order mark would give.
    const { root, errors } = parseJsonDocument(text.replace(/^\uFEFF/, ' '));
    const [error] = errors;
    if (error) {
      const fix = error.kind === 'syntax' ? 'Correct it.' : 'Remove it.';
      const message = `The file is not valid JSON: it has ${error.description}. ${fix}`;
      return { policy: null, problems: [{ message, span: error.span }], root };
    }
    const reader = new PolicyReader();
    const policy = reader.readPolicy(root as JsonNode);
    const problems = reader.problems.sort((a, b) => a.span.offset - b.span.offset);
    return { policy: problems.length > 0 ? null : policy, problems, root };
  } catch (error) {
    if (error instanceof InputError) return fail(`The file ${error.message}. Simplify it.`);
    throw error;
  }
}

/** The policy of a file with no fault, read without the cost of positions. Null for any doubt. */
export function parseValidPolicy(text: string): Policy | null {
  let keys = 0;
  const toNode = (value: JsonValue, parent?: JsonNode): JsonNode => {
    const type = value === null ? 'null' : Array.isArray(value) ? 'array' : typeof value;
    const children: JsonNode[] = [];
    const node = { type, value, parent, children, offset: 0, length: 0 } as JsonNode;
    for (const [key, member] of typeof value === 'object' ? Object.entries(value ?? {}) : []) {
      const child = toNode(member, node);
      if (type === 'object') keys++;
      children.push(type === 'array' ? child : { ...child, children: [toNode(key), child] });
    }
    return node;
  };
  try {
    const reader = new PolicyReader();
    const policy =
      text.length > LIMITS.configBytes
        ? null
        : reader.readPolicy(toNode(JSON.parse(text) as JsonValue));
    // JSON.parse hides a key that is given twice.
    const isWhole = keys === text.match(/"\s*:/g)?.length && !text.includes('$schema');
    return isWhole && reader.problems.length === 0 ? policy : null;
  } catch {
    return null;
  }
}

class PolicyReader {
  readonly problems: PolicyProblem[] = [];

  readPolicy(root: JsonNode): Policy | null {
    const version = getProperties(root).find(({ key }) => key === 'version')?.value;
    // A newer policy may have keys that are right for its version, so only this is reported.
    if (version?.type === 'number' && version.value > POLICY_VERSION) {
      return this.report(
        version,
        `The policy is version ${version.value}, but this guard reads version ${POLICY_VERSION}. Update Hookbench, and run "hookbench upgrade".`,
      );
    }
    const members = this.readObject(root, 'The policy', POLICY_KEYS, ['version']);
    if (version && version.value !== POLICY_VERSION)
      this.report(version, `This is not a policy version. Write ${POLICY_VERSION}.`);
    const readList = <T>(key: string, read: (item: JsonNode) => T | null): T[] => {
      const node = members.get(key) ?? null;
      if (node && node.type !== 'array')
        this.report(node, `"${key}" is ${describeType(node)}. Write a list, in [ and ].`);
      return getItems(node).flatMap((item) => read(item) ?? []);
    };
    return {
      presets: members.has('presets')
        ? readList('presets', (item) => this.readChoice(item, 'preset', PRESETS))
        : [...PRESETS],
      off: readList('off', (item) => this.readText(item, "A rule's id")),
      commands: readList('commands', (item) => this.readRule(item, RULE_KEYS.commands)),
      files: readList('files', (item) => this.readRule(item, RULE_KEYS.files)),
      runners: readList('runners', (item) => this.readText(item, 'A runner')),
    };
  }

  private readRule(node: JsonNode, keys: readonly string[]): FileRule | null {
    const members = this.readObject(node, 'This rule', keys, ['match', 'decision']);
    const read = <T>(key: string, readValue: (value: JsonNode) => T | null): T | null => {
      const value = members.get(key);
      return value ? readValue(value) : null;
    };
    const match = read('match', (it) => this.readText(it, '"match"'));
    const decision = read('decision', (it) => this.readChoice(it, 'decision', POLICY_DECISIONS));
    const on = read('on', (it) => this.readChoice(it, 'value of "on"', FILE_ACCESSES));
    const reason = read('reason', (it) => (it.value === '' ? null : this.readText(it, '"reason"')));
    return match && decision
      ? { match, decision, ...(on && { on }), ...(reason && { reason }) }
      : null;
  }

  private readObject(
    node: JsonNode,
    subject: string,
    keys: readonly string[],
    required: readonly string[],
  ): Map<string, JsonNode | null> {
    const members = new Map<string, JsonNode | null>();
    if (node.type !== 'object') {
      const wanted = formatList(required.map(quote), 'and');
      this.report(node, `${subject} is ${describeType(node)}. Write an object with ${wanted}.`);
      return members;
    }
    let hasUnknownKey = false;
    for (const { key, keyNode, value } of getProperties(node)) {
      if (members.has(key)) {
        this.report(keyNode, `${quote(key)} is given twice. Join the two, or remove one.`);
      } else if (keys.includes(key)) {
        members.set(key, value);
      } else if (key !== '$schema' || node.parent) {
        hasUnknownKey = true;
        this.report(keyNode, `${quote(key)} is not a key here.${suggestChoice(key, keys)}`);
      }
    }
    // An unknown key is most likely the missing one, misspelt.
    for (const key of hasUnknownKey ? [] : required.filter((it) => !members.has(it))) {
      const fix = key === 'version' ? `Add "version": ${POLICY_VERSION}.` : 'Add one.';
      this.report({ offset: node.offset, length: 1 }, `${subject} has no "${key}". ${fix}`);
    }
    return members;
  }

  private readText(node: JsonNode, subject: string): string | null {
    if (node.type !== 'string')
      return this.report(node, `${subject} is ${describeType(node)}. Write text in double quotes.`);
    const text = node.value as string;
    return text.trim() ? text : this.report(node, `${subject} is empty. Fill it in, or remove it.`);
  }

  private readChoice<T extends string>(
    node: JsonNode,
    noun: string,
    choices: readonly T[],
  ): T | null {
    const text = node.type === 'string' ? (node.value as string) : '';
    const subject = node.type === 'string' ? quote(text) : 'This';
    return (
      choices.find((choice) => choice === text) ??
      this.report(node, `${subject} is not a ${noun}.${suggestChoice(text, choices)}`)
    );
  }

  private report(span: Span, message: string): null {
    this.problems.push({ message, span: toSpan(span) });
    return null;
  }
}

function suggestChoice(word: string, choices: readonly string[]): string {
  return didYouMean(word, choices) || ` Use ${formatList(choices.map(quote), 'or')}.`;
}
