// Reads the hooks from a parsed team-hooks.json, and reports each key or value that is invalid.
import type { Finding, Fix } from '../../../model/finding';
import { findClosest, formatList, quote } from '../../../text/format';
import {
  describeType,
  getItems,
  getProperties,
  getSourceText,
  getString,
  type JsonDocument,
  type JsonNode,
  type Property,
} from '../../../text/json-document';
import { insertProperty, removeMember, replaceValue } from '../../../text/json-edits';
import { START, toSpan, type Span, type TextEdit } from '../../../text/span';
import { EVENTS, FORMAT_VERSION, normalizeName, TIMEOUT_MS } from '../facts';
import type { Config, GoldengooseHandler } from '../model';
import { createLoadError, type LoadErrorDetails, type LoadRuleName } from './load-errors';

const HOOK_KEYS = ['name', 'command', 'timeout_ms'];
/** For unknown keys that people bring from other hook formats. */
const KEY_SUGGESTIONS = new Map([
  ['enabled', 'Remove the key. To turn a hook off, delete the hook.'],
  ['$schema', 'Remove the key. Completions work without it.'],
  ['timeout', 'Use "timeout_ms", in milliseconds.'],
]);

export function decodeConfig(document: JsonDocument): Config {
  const decoder = new Decoder(document);
  if (document.root) decoder.decodeFile(document.root);
  return { root: document.root, handlers: decoder.handlers, loadErrors: decoder.loadErrors };
}

function createFix(title: string, edit: TextEdit, isSafe = false): Fix {
  return { title, isSafe, edits: [edit] };
}

/** Where to report a key that an object lacks. */
function getOpeningBrace(object: JsonNode): Span {
  return { offset: object.offset, length: 1 };
}

class Decoder {
  readonly handlers: GoldengooseHandler[] = [];
  readonly loadErrors: Finding[] = [];
  /** The name of the hook that is being decoded. */
  private hook: string | null = null;

  constructor(private readonly document: JsonDocument) {}

  decodeFile(root: JsonNode): void {
    if (!this.checkType(root, 'object', 'The file')) return;
    const fields = this.readFields(root, ['version', 'hooks'], 'key');
    this.checkVersion(root, fields.get('version'));
    const hooks = fields.get('hooks');
    if (!hooks || !this.checkType(hooks, 'object', '"hooks"')) return;
    const names = EVENTS.map(({ name }) => name);
    for (const [event, list] of this.readFields(hooks, names, 'event')) {
      if (this.checkType(list, 'array', quote(event))) this.decodeEvent(event, list);
    }
  }

  private checkVersion(root: JsonNode, node: JsonNode | undefined): void {
    const { text } = this.document;
    if (node && getSourceText(node, text) === String(FORMAT_VERSION)) return;
    const edit = node
      ? replaceValue(text, node, FORMAT_VERSION)
      : insertProperty(text, root, 'version', FORMAT_VERSION, 0);
    const isOtherVersion = node !== undefined && Number(node.value) !== FORMAT_VERSION;
    this.report('team-version', node ?? getOpeningBrace(root), {
      message: node
        ? `"version" is not the number ${FORMAT_VERSION}.`
        : 'The file has no "version".',
      suggestion: `Write "version": ${FORMAT_VERSION}.`,
      isDocumented: isOtherVersion,
      fixes: [createFix(`Set "version" to ${FORMAT_VERSION}`, edit, !isOtherVersion)],
    });
  }

  private decodeEvent(event: string, list: JsonNode): void {
    const usedNames = new Set<string>();
    for (const [index, node] of getItems(list).entries()) {
      this.hook = getString(getProperties(node).find(({ key }) => key === 'name')?.value);
      if (this.checkType(node, 'object', 'A hook')) this.decodeHook(event, index, node, usedNames);
    }
    this.hook = null;
  }

  private decodeHook(event: string, index: number, node: JsonNode, usedNames: Set<string>): void {
    const fields = this.readFields(node, HOOK_KEYS, 'key');
    const [nameNode = null, commandNode, timeoutNode] = HOOK_KEYS.map((key) => fields.get(key));
    const name = this.readRequiredString(node, nameNode, 'name');
    const command = this.readRequiredString(node, commandNode ?? null, 'command');
    this.handlers.push({
      id: `${event}/${index}`,
      event,
      name: name ?? `${event} #${index + 1}`,
      normalizedName: nameNode && name !== null ? this.registerName(name, nameNode, usedNames) : '',
      nameNode,
      node,
      matcher: null,
      command: command ?? '',
      label: null,
      timeoutMs: this.readTimeout(timeoutNode),
      span: toSpan(node),
      commandSpan: commandNode && command !== null ? toSpan(commandNode) : null,
      matcherSpan: null,
      timeoutSpan: timeoutNode ? toSpan(timeoutNode) : null,
    });
  }

  private readRequiredString(hook: JsonNode, node: JsonNode | null, key: string): string | null {
    if (node && !this.checkType(node, 'string', `"${key}"`)) return null;
    if (getString(node)?.trim()) return getString(node);
    this.report('team-shape', node ?? getOpeningBrace(hook), {
      message: `A hook has no "${key}".`,
      suggestion: `Add a "${key}".`,
      isDocumented: true,
    });
    return null;
  }

  /** Adds the normalized name to `usedNames`, and returns it. */
  private registerName(name: string, node: JsonNode, usedNames: Set<string>): string {
    const normalized = normalizeName(name);
    if (normalized === null) {
      this.report('team-name', node, {
        message: `${quote(name)} is not a valid name.`,
        suggestion: 'Use only letters, digits, spaces, "-" and "_".',
      });
    } else if (usedNames.has(normalized)) {
      this.report('team-name', node, {
        message: `Two hooks of one event have the normalized name ${quote(normalized)}.`,
        suggestion: 'Rename one hook.',
      });
    }
    usedNames.add(normalized ?? name);
    return normalized ?? name;
  }

  private readTimeout(node: JsonNode | undefined): number {
    if (!node || node.type === 'null') return TIMEOUT_MS.default;
    const { text } = this.document;
    const { min, max } = TIMEOUT_MS;
    const ms = /^\d+$/.test(getSourceText(node, text)) ? Number(node.value) : NaN;
    if (ms >= min && ms <= max) return ms;
    const isSeconds = ms > 0 && ms < min;
    this.report('team-timeout', node, {
      message: `"timeout_ms" is not a whole number from ${min} to ${max}.`,
      suggestion: isSeconds
        ? `For ${ms} s, write ${ms * 1000}.`
        : `Use a number in that range, such as ${TIMEOUT_MS.default}.`,
      fixes: isSeconds
        ? [createFix(`Change it to ${ms * 1000}`, replaceValue(text, node, ms * 1000))]
        : [],
    });
    return TIMEOUT_MS.default;
  }

  /** The values of an object's known keys. Reports the unknown and the repeated ones. */
  private readFields(
    object: JsonNode,
    known: string[],
    noun: 'key' | 'event',
  ): Map<string, JsonNode> {
    const fields = new Map<string, JsonNode>();
    const properties = getProperties(object);
    const unused = known.filter((name) => !properties.some(({ key }) => key === name));
    for (const property of properties) {
      const { key, keyNode, value } = property;
      if (!known.includes(key)) {
        this.report('team-unknown-key', keyNode, {
          message: `Unknown ${noun} ${quote(key)}.`,
          ...suggestForUnknownKey(property, known, unused),
        });
      } else if (fields.has(key)) {
        this.report('team-shape', keyNode, {
          message: `The ${noun} ${quote(key)} appears twice.`,
          suggestion: 'Keep one of them.',
        });
      } else if (value) fields.set(key, value);
    }
    return fields;
  }

  private checkType(node: JsonNode, type: 'object' | 'array' | 'string', label: string): boolean {
    if (node.type === type) return true;
    const expected = describeType({ ...START, type });
    this.report('team-shape', node, {
      message: `${label} is ${describeType(node)}, not ${expected}.`,
      suggestion: `Make it ${expected}.`,
      isDocumented: node.type !== 'null',
    });
    return false;
  }

  private report(rule: LoadRuleName, span: Span, details: LoadErrorDetails): void {
    this.loadErrors.push(
      createLoadError(this.document, rule, span, { hook: this.hook, ...details }),
    );
  }
}

function suggestForUnknownKey(
  { key, keyNode, node }: Property,
  known: string[],
  unused: string[],
): Pick<Finding, 'suggestion' | 'fixes'> {
  const closest = KEY_SUGGESTIONS.has(key) ? null : findClosest(key, unused);
  if (closest !== null) {
    const edit = { ...toSpan(keyNode), content: quote(closest) };
    return {
      suggestion: `Did you mean ${quote(closest)}?`,
      fixes: [createFix(`Change it to ${quote(closest)}`, edit)],
    };
  }
  return {
    suggestion: KEY_SUGGESTIONS.get(key) ?? `Use ${formatList(known.map(quote), 'or')} here.`,
    fixes: [createFix(`Remove ${quote(key)}`, removeMember(node), key === '$schema')],
  };
}
