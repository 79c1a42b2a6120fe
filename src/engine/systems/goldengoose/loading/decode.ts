import type { Fix } from '../../../model/finding';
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
import { EVENTS, FORMAT_VERSION, normaliseName, TIMEOUT_MS } from '../facts';
import type { Config, Entry, Rejection } from '../model';

const ENTRY_KEYS = ['name', 'command', 'timeout_ms'];
const ADVICE = new Map([
  ['enabled', 'The format has no switch: remove the key, and delete the hook to turn it off.'],
  ['$schema', 'Remove the key; Hookbench completes this file without it.'],
  ['timeout', 'The key is "timeout_ms", in milliseconds.'],
]);

export function decodeConfig({ text, root }: JsonDocument): Config {
  const decoder = new Decoder(text);
  if (root) decoder.file(root);
  return { root, entries: decoder.entries, rejections: decoder.rejections };
}

type Details = Pick<Rejection, 'reason' | 'cure'> & Partial<Rejection>;
const DOCUMENTED = { isInferred: false };

function fix(title: string, edit: TextEdit, isSafe = false): Fix[] {
  return [{ title, isSafe, edits: [edit] }];
}

class Decoder {
  readonly entries: Entry[] = [];
  readonly rejections: Rejection[] = [];
  private hook: string | null = null;

  constructor(private readonly text: string) {}

  file(root: JsonNode): void {
    if (!this.expect(root, 'object', 'the file')) return;
    const fields = this.fields(root, ['version', 'hooks'], 'key');
    this.version(root, fields.get('version'));
    const hooks = fields.get('hooks');
    if (!hooks || !this.expect(hooks, 'object', '"hooks"')) return;
    const names = EVENTS.map(({ name }) => name);
    for (const [event, list] of this.fields(hooks, names, 'event')) {
      if (this.expect(list, 'array', quote(event))) this.event(event, list);
    }
  }

  private version(root: JsonNode, node: JsonNode | undefined): void {
    if (node && getSourceText(node, this.text) === String(FORMAT_VERSION)) return;
    const edit = node
      ? replaceValue(this.text, node, FORMAT_VERSION)
      : insertProperty(this.text, root, 'version', FORMAT_VERSION, 0);
    const isSameNumber = Number(node?.value) === FORMAT_VERSION;
    this.reject('team-version', node ?? { ...toSpan(root), length: 1 }, {
      reason: node ? `"version" is not the number ${FORMAT_VERSION}` : 'it has no "version"',
      cure: `Write "version": ${FORMAT_VERSION}.`,
      isInferred: !node || isSameNumber,
      fixes: fix(`Set "version" to ${FORMAT_VERSION}`, edit, !node || isSameNumber),
    });
  }

  private event(event: string, list: JsonNode): void {
    const taken = new Set<string>();
    for (const [index, node] of getItems(list).entries()) {
      this.hook = getString(getProperties(node).find(({ key }) => key === 'name')?.value);
      if (this.expect(node, 'object', 'a hook')) this.entry(event, index, node, taken);
    }
    this.hook = null;
  }

  private entry(event: string, index: number, node: JsonNode, taken: Set<string>): void {
    const fields = this.fields(node, ENTRY_KEYS, 'key');
    const [nameNode = null, commandNode, timeoutNode] = ENTRY_KEYS.map((key) => fields.get(key));
    const name = this.required(node, nameNode, 'name');
    const command = this.required(node, commandNode ?? null, 'command');
    this.entries.push({
      id: `${event}/${index}`,
      event,
      name: name ?? `${event} #${index + 1}`,
      key: nameNode && name !== null ? this.key(name, nameNode, taken) : '',
      nameNode,
      node,
      matcher: null,
      command: command ?? '',
      label: null,
      timeoutMs: this.timeout(timeoutNode),
      span: toSpan(node),
      commandSpan: commandNode && command !== null ? toSpan(commandNode) : null,
      matcherSpan: null,
      timeoutSpan: timeoutNode ? toSpan(timeoutNode) : null,
    });
  }

  private required(entry: JsonNode, node: JsonNode | null, key: string): string | null {
    if (node && !this.expect(node, 'string', `"${key}"`)) return null;
    if (getString(node)?.trim()) return getString(node);
    const details = { ...DOCUMENTED, reason: `a hook has no "${key}"`, cure: 'Give it one.' };
    this.reject('team-shape', node ?? { ...toSpan(entry), length: 1 }, details);
    return null;
  }

  private key(name: string, node: JsonNode, taken: Set<string>): string {
    const key = normaliseName(name);
    if (key === null) {
      const cure = 'Use only letters and digits, with spaces, "-" or "_" between them.';
      this.reject('team-name', node, { reason: `${quote(name)} is not a valid name`, cure });
    } else if (taken.has(key)) {
      const reason = `two hooks of one event have the name ${quote(key)}, once case and separators are evened out`;
      this.reject('team-name', node, { reason, cure: 'Rename one of them.' });
    }
    taken.add(key ?? name);
    return key ?? name;
  }

  private timeout(node: JsonNode | undefined): number {
    if (!node || node.type === 'null') return TIMEOUT_MS.usual;
    const { least, most, usual } = TIMEOUT_MS;
    const ms = /^\d+$/.test(getSourceText(node, this.text)) ? Number(node.value) : NaN;
    if (ms >= least && ms <= most) return ms;
    const isSeconds = ms > 0 && ms < least;
    this.reject('team-timeout', node, {
      reason: `"timeout_ms" is not a whole number from ${least} to ${most}`,
      cure: isSeconds
        ? `It counts milliseconds: for ${ms} s, write ${ms * 1000}.`
        : `The default is ${usual}.`,
      fixes: isSeconds
        ? fix(`Change it to ${ms * 1000}`, replaceValue(this.text, node, ms * 1000))
        : [],
    });
    return usual;
  }

  private fields(object: JsonNode, known: string[], noun: string): Map<string, JsonNode> {
    const fields = new Map<string, JsonNode>();
    const properties = getProperties(object);
    const unused = known.filter((name) => !properties.some(({ key }) => key === name));
    for (const property of properties) {
      const { key, keyNode, value } = property;
      if (!known.includes(key)) {
        const details = { reason: `it has the unknown ${noun} ${quote(key)}` };
        this.reject('team-unknown-key', keyNode, {
          ...details,
          ...this.advise(property, known, unused),
        });
      } else if (fields.has(key)) {
        const reason = `it has the ${noun} ${quote(key)} twice`;
        this.reject('team-shape', keyNode, { reason, cure: 'Keep one of them.' });
      } else if (value) fields.set(key, value);
    }
    return fields;
  }

  private advise(
    { key, keyNode, node }: Property,
    known: string[],
    unused: string[],
  ): Pick<Rejection, 'cure' | 'fixes'> {
    const meant = ADVICE.has(key) ? null : findClosest(key, unused);
    if (meant !== null) {
      const edit = { ...toSpan(keyNode), content: quote(meant) };
      return {
        cure: `Did you mean ${quote(meant)}?`,
        fixes: fix(`Change it to ${quote(meant)}`, edit),
      };
    }
    const cure = ADVICE.get(key) ?? `Here it takes only ${formatList(known.map(quote), 'and')}.`;
    return { cure, fixes: fix(`Remove ${quote(key)}`, removeMember(node), key === '$schema') };
  }

  private expect(node: JsonNode, type: 'object' | 'array' | 'string', what: string): boolean {
    if (node.type === type) return true;
    const wanted = describeType({ ...START, type });
    const reason = `${what} is ${describeType(node)}`;
    this.reject('team-shape', node, {
      reason,
      cure: `Make it ${wanted}.`,
      isInferred: node.type === 'null',
    });
    return false;
  }

  private reject(rule: Rejection['rule'], at: Span, details: Details): void {
    this.rejections.push({
      rule,
      span: toSpan(at),
      hook: this.hook,
      isInferred: true,
      fixes: [],
      ...details,
    });
  }
}
