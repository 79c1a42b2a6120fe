import fc from 'fast-check';
import { expect, test } from 'vitest';
import { applyTextEdits, getSourceText, type HookEdit } from '../../../src/engine/index';
import { editing } from '../../../src/engine/systems/antigravity/editing/index';
import { parseConfig } from '../../../src/engine/systems/antigravity/editing/locate';

type Entry = { matcher: string | null; command: string; timeoutMs: number };
type Model = Map<string, { enabled: boolean; events: Record<string, Entry[]> }>;

const name = fc.constantFrom('a', 'A', '__proto__', 'say "hi"', 'café 🪝', 'a\\b', '10', 'hooks');
const command = fc.constantFrom('./a.sh', 'echo "é"', 'x\\y', 'echo 🪝', 'echo 🪛', 'a\nb');
const matcher = fc.constantFrom(null, '*', 'run_command', 'read_file|view_file');
const timeoutMs = fc.constantFrom(null, 1000, 90_000);
const event = fc.constantFrom('PreToolUse', 'PostToolUse', 'Stop');

/** An object as a list of pairs, which can hold one key twice. */
class Pairs {
  constructor(readonly pairs: [string, unknown][]) {}
}
const field = (key: string, value: fc.Arbitrary<unknown>, minLength = 0) =>
  fc.array(fc.tuple(fc.constantFrom(key, key.toUpperCase()), value), { minLength, maxLength: 2 });
const object = (...fields: fc.Arbitrary<[string, unknown][]>[]) =>
  fc.tuple(...fields).map((all) => new Pairs(all.flat()));
const list = (item: fc.Arbitrary<unknown>) => fc.option(fc.array(item, { maxLength: 3 }));
const handler = object(field('command', command, 1), field('timeout', fc.constantFrom(null, 5)));
const group = object(field('matcher', matcher), field('hooks', list(handler), 1));
const hook = object(
  field('enabled', fc.option(fc.boolean())),
  field('PreToolUse', list(group)),
  field('Stop', list(handler)),
);
const root = fc.option(fc.array(fc.tuple(name, fc.option(hook)), { maxLength: 4 }));
const layout = fc.constantFrom(['', ''], ['\n', '  '], ['\n', '\t'], ['\r\n', '    ']);

function render(value: unknown, eol: string, indent: string): string {
  const inner = (member: unknown) => render(member, eol + indent, indent);
  const wrap = (members: string[]) =>
    members.length === 0 ? '' : members.map((text) => eol + indent + text).join(',') + eol;
  if (Array.isArray(value)) return `[${wrap(value.map(inner))}]`;
  if (!(value instanceof Pairs)) return JSON.stringify(value);
  return `{${wrap(value.pairs.map(([key, member]) => `${JSON.stringify(key)}: ${inner(member)}`))}}`;
}

const preferred = fc.record({
  kind: fc.constantFrom(...editing.kinds),
  pick: fc.nat(),
  flag: fc.boolean(),
  name,
  definition: fc.record({ event, matcher, command, timeoutMs }),
  changes: fc.record({ matcher, command, timeoutMs }, { requiredKeys: [] }),
});
type Wish = typeof preferred extends fc.Arbitrary<infer T> ? T : never;

function toModel(text: string): Model {
  return new Map(
    parseConfig(text).entries.map(({ name, enabled, events }) => {
      const lists = events.map(({ fact, handlers }) => [
        fact.name,
        handlers.map(({ matcher, command, timeoutMs }) => ({ matcher, command, timeoutMs })),
      ]);
      const none = { PreToolUse: [], PostToolUse: [], Stop: [] };
      return [name, { enabled, events: { ...none, ...Object.fromEntries(lists) } }];
    }),
  );
}

/** Makes an edit of the wish, and does to the model what the edit should do to the file. */
function realise(text: string, model: Model, preferred: Wish): HookEdit | null {
  const { kind, pick, flag, name } = preferred;
  const { entries, document } = parseConfig(text);
  const ensure = () => {
    const fresh = { enabled: true, events: { PreToolUse: [], PostToolUse: [], Stop: [] } };
    return model.set(name, model.get(name) ?? fresh).get(name)!;
  };
  if (kind === 'set-enabled') {
    const enabled = flag && model.has(name);
    ensure().enabled = enabled;
    return { kind, hook: name, enabled };
  }
  if (kind === 'add-handler') {
    const definition = {
      ...preferred.definition,
      ...(preferred.definition.event === 'Stop' && { matcher: null }),
    };
    const { event, ...entry } = definition;
    ensure().events[event]!.push({ ...entry, timeoutMs: entry.timeoutMs ?? 30_000 });
    return { kind, hook: name, definition };
  }

  const entry = entries[pick % entries.length];
  if (!entry) return null;
  const [hook, value] = [entry.name, model.get(entry.name)!];
  if (kind === 'remove') {
    model.delete(hook);
    return { kind, hook };
  }
  if (kind === 'rename' || kind === 'duplicate') {
    if (document.root!.children!.some((key) => key.children![0]!.value === name)) return null;
    model.set(name, structuredClone(value));
    if (kind === 'duplicate') return { kind, hook, as: name };
    model.delete(hook);
    return { kind, hook, to: name };
  }

  const all = entry.events.flatMap(({ handlers }) => handlers.map((one, at) => ({ one, at })));
  if (all.length === 0) return null;
  const { one, at } = all[(pick >> 4) % all.length]!;
  const [entriesOfEvent, handlerId] = [value.events[one.event]!, one.id];
  if (kind === 'remove-handler') {
    entriesOfEvent.splice(at, 1);
    return { kind, hook, handlerId };
  }
  if (kind === 'move-handler') {
    entriesOfEvent.splice(Math.max(0, at + (flag ? -1 : 1)), 0, ...entriesOfEvent.splice(at, 1));
    return { kind, hook, handlerId, direction: flag ? 'up' : 'down' };
  }
  const changes = { ...preferred.changes, ...(one.event === 'Stop' && { matcher: null }) };
  const changed = { ...entriesOfEvent[at]!, ...changes };
  entriesOfEvent[at] = { ...changed, timeoutMs: changed.timeoutMs ?? 30_000 };
  return { kind, hook, handlerId, changes };
}

function bytesOfHooks(text: string, except: string): Map<string, string> {
  const others = parseConfig(text).entries.filter(({ name }) => name !== except);
  return new Map(others.map(({ name, property }) => [name, getSourceText(property.node, text)]));
}

test('any sequence of edits does what it says, and leaves a file that loads and other hooks as they were', () => {
  const wishes = fc.array(preferred, { minLength: 4, maxLength: 12 });
  fc.assert(
    fc.property(root, layout, wishes, (hooks, [eol, indent], sequence) => {
      let text = render(hooks && new Pairs(hooks), eol, indent) + eol;
      const model = toModel(text);
      for (const next of sequence) {
        const edit = realise(text, model, next);
        if (!edit) continue;
        const others = bytesOfHooks(text, edit.hook);
        try {
          text = applyTextEdits(text, editing.edit(text, edit));
        } catch (error) {
          // Only a hook whose lists of groups Antigravity would merge may refuse an edit.
          expect(String(error)).toContain('has PreToolUse twice');
          expect(bytesOfHooks(text, '').get(edit.hook)).toMatch(/"PreToolUse".*"PreToolUse"/is);
          return;
        }

        const { document, loadErrors } = parseConfig(text);
        expect([...document.errors, ...loadErrors]).toEqual([]);
        expect(toModel(text)).toEqual(model);
        const kept = bytesOfHooks(text, edit.hook);
        others.forEach((bytes, other) => expect(kept.get(other)).toBe(bytes));
        if (eol === '\r\n') expect(text).not.toMatch(/(?<!\r)\n/);
      }
    }),
  );
});
