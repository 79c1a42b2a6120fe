// Reads the text of a project file, `.agents/hookbench.json`.
import { isAgyVersion } from '../model/context';
import { didYouMean, formatList, quote } from '../text/format';
import {
  describeType,
  getItems,
  getProperties,
  getString,
  parseJsonDocument,
  type JsonNode,
} from '../text/json-document';
import { START, toSpan, type Span } from '../text/span';

export const PROJECT_FILE_VERSION = 1;
const KEYS = ['$schema', 'version', 'agy', 'require', 'ignore'];
const ENTRY_KEYS = ['rule', 'hook', 'reason'];

/** A string's value, and where it is. */
export interface Name {
  value: string;
  node: JsonNode;
}

export interface IgnoreEntry {
  rule: Name;
  /** Null covers the rule everywhere. */
  hook: Name | null;
  node: JsonNode;
}

export interface ProjectProblem {
  /** The fault, and then what is lost by it. */
  message: string;
  suggestion: string;
  span: Span;
}

/** It holds the parts that are sound, so that one mistake doesn't undo the rest. */
export interface ProjectSettings {
  agy: string | null;
  require: Name[];
  ignore: IgnoreEntry[];
  problems: ProjectProblem[];
}

export function createBrokenSettings(
  fault: string,
  suggestion: string,
  span = START,
): ProjectSettings {
  const problem = { message: `${fault} None of its settings apply.`, suggestion, span };
  return { agy: null, require: [], ignore: [], problems: [problem] };
}

/** Throws an InputError, which completes "The file …", past the limit on nesting. */
export function parseProjectFile(text: string): ProjectSettings {
  const start = `Write {"version": ${PROJECT_FILE_VERSION}}.`;
  if (text.trim() === '') return createBrokenSettings('The file is empty.', start);
  if (text.includes('\0'))
    return createBrokenSettings('The file is not text.', 'Save it as UTF-8.');
  const { root, errors } = parseJsonDocument(text);
  const error = errors.find(({ kind }) => kind === 'syntax');
  if (error || !root) {
    const fault = `The file is not valid JSON: it has ${error?.description}.`;
    return createBrokenSettings(fault, 'Correct it.', error?.span);
  }
  if (root.type !== 'object')
    return createBrokenSettings(`The file holds ${describeType(root)}.`, start, toSpan(root));
  const version = getProperties(root).find(({ key }) => key === 'version')?.value;
  if (version?.type === 'number' && version.value > PROJECT_FILE_VERSION) {
    const fault = `The file is version ${version.value}, and this Hookbench reads version ${PROJECT_FILE_VERSION}.`;
    return createBrokenSettings(fault, 'Update Hookbench.', toSpan(version));
  }
  const reader = new SettingsReader();
  for (const { kind, description, span } of errors) {
    const fix = kind === 'comment' ? 'Remove it. An ignored rule takes a "reason".' : 'Remove it.';
    reader.report(span, `The file has ${description}. JSON doesn't allow that.`, fix);
  }
  return reader.read(root);
}

class SettingsReader {
  private readonly problems: ProjectProblem[] = [];

  read(root: JsonNode): ProjectSettings {
    const members = this.readMembers(root, KEYS, 'It has no effect.');
    const version = members.get('version');
    if (version?.value !== PROJECT_FILE_VERSION) {
      this.report(
        version ?? { offset: root.offset, length: 1 },
        `The file has no ${version ? 'valid ' : ''}"version". A later Hookbench could misread it.`,
        `Write "version": ${PROJECT_FILE_VERSION}.`,
      );
    }
    const agy = this.readAgy(members.get('agy'));
    const require = this.readList(members, 'require').flatMap(
      (item) => this.readName(item, "A hook's name") ?? [],
    );
    const ignore = this.readList(members, 'ignore').flatMap((item) => this.readEntry(item) ?? []);
    const problems = this.problems.sort((a, b) => a.span.offset - b.span.offset);
    return { agy, require, ignore, problems };
  }

  report(span: Span, message: string, suggestion: string): null {
    this.problems.push({ message, suggestion, span: toSpan(span) });
    return null;
  }

  private readAgy(node: JsonNode | undefined): string | null {
    const version = getString(node) ?? '';
    if (!node || isAgyVersion(version)) return version || null;
    return this.report(
      node,
      '"agy" is not a version. The newest one is used instead.',
      'Write what "agy --version" prints, in double quotes, such as "1.2.0".',
    );
  }

  private readList(members: Map<string, JsonNode>, key: string): JsonNode[] {
    const node = members.get(key) ?? null;
    if (node && node.type !== 'array') {
      const message = `"${key}" is ${describeType(node)}. It has no effect.`;
      this.report(node, message, 'Write a list, in [ and ].');
    }
    return getItems(node);
  }

  /** A faulty entry is left out, since one with a misspelt "hook" would cover every hook. */
  private readEntry(node: JsonNode): IgnoreEntry | null {
    const example = `Write {"rule": ${quote(getString(node) ?? 'absolute-path')}}.`;
    if (node.type !== 'object')
      return this.report(node, `This entry is ${describeType(node)}. It has no effect.`, example);
    const count = this.problems.length;
    const members = this.readMembers(node, ENTRY_KEYS, 'The entry has no effect.');
    const [rule = null, hook = null] = ['rule', 'hook'].map((key) => {
      const value = members.get(key);
      return value && this.readName(value, `"${key}"`);
    });
    const reason = members.get('reason');
    if (reason && reason.type !== 'string') this.readName(reason, '"reason"');
    if (this.problems.length > count) return null;
    if (rule) return { rule, hook, node };
    return this.report(node, 'This entry has no "rule". It has no effect.', example);
  }

  private readName(node: JsonNode, subject: string): Name | null {
    const value = getString(node);
    if (value) return { value, node };
    const fault = `${subject} is ${value === null ? describeType(node) : 'empty'}.`;
    return this.report(node, `${fault} The entry has no effect.`, 'Write text in double quotes.');
  }

  private readMembers(
    node: JsonNode,
    keys: readonly string[],
    consequence: string,
  ): Map<string, JsonNode> {
    const members = new Map<string, JsonNode>();
    for (const { key, keyNode, value } of getProperties(node)) {
      if (!keys.includes(key)) {
        const choices = formatList(keys.filter((it) => it !== '$schema').map(quote), 'or');
        const suggestion = didYouMean(key, keys).trim() || `Use ${choices}.`;
        this.report(keyNode, `${quote(key)} is not a key here. ${consequence}`, suggestion);
      } else if (members.has(key)) {
        const message = `${quote(key)} is given twice. ${consequence}`;
        this.report(keyNode, message, 'Join the two, or remove one.');
      } else if (value) members.set(key, value);
    }
    return members;
  }
}
