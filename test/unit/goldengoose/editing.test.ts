import fc from 'fast-check';
import { expect, it } from 'vitest';
import {
  applyEdit,
  createHookFileEdit,
  applyTextEdits,
  getSystem,
  planHookEdit,
  type HookEdit,
} from '../../../src/engine/index';
import { sandbox } from '../../support/sandbox';
import { PROJECT_TEAM_HOOKS, team } from '../../support/team-hooks';

const EVENT = 'post_compaction';
const TWO = team(EVENT, { a: 'one', b: 'two' });
const definition = { event: EVENT, matcher: null, command: 'new', timeoutMs: null };

function applyHookEdit(file: object | string, edit: HookEdit) {
  const text = typeof file === 'string' ? file : JSON.stringify(file, null, 2);
  return applyTextEdits(
    text,
    planHookEdit({ system: 'goldengoose', path: 'team-hooks.json' }, text, edit),
  );
}

it.each<[HookEdit, object]>([
  [{ kind: 'add-handler', hook: 'c', definition }, team(EVENT, { a: 'one', b: 'two', c: 'new' })],
  [{ kind: 'rename', hook: 'a', to: 'z' }, team(EVENT, { z: 'one', b: 'two' })],
  [{ kind: 'duplicate', hook: 'a', as: 'z' }, team(EVENT, { a: 'one', z: 'one', b: 'two' })],
  [{ kind: 'remove', hook: 'a' }, team(EVENT, { b: 'two' })],
  [
    { kind: 'move-handler', hook: 'b', handlerId: `${EVENT}/1`, direction: 'up' },
    team(EVENT, { b: 'two', a: 'one' }),
  ],
  [{ kind: 'move-handler', hook: 'a', handlerId: `${EVENT}/0`, direction: 'up' }, TWO],
])('%j', (edit, expected) => {
  expect(applyHookEdit(TWO, edit)).toBe(JSON.stringify(expected, null, 2));
});

it('sets and clears a timeout, in milliseconds', () => {
  const change = { kind: 'change-handler', hook: 'a', handlerId: `${EVENT}/0` } as const;
  const timed = applyHookEdit(team(EVENT, { a: 'one' }), {
    ...change,
    changes: { command: 'x', timeoutMs: 2500 },
  });
  expect(JSON.parse(timed)).toEqual(team(EVENT, { a: 'x' }, { timeout_ms: 2500 }));
  expect(JSON.parse(applyHookEdit(timed, { ...change, changes: { timeoutMs: null } }))).toEqual(
    team(EVENT, { a: 'x' }),
  );
});

it.each<[HookEdit, string]>([
  [{ kind: 'set-enabled', hook: 'a', enabled: false }, "can't be enabled or disabled"],
  [{ kind: 'rename', hook: 'a', to: ' B ' }, 'Two hooks of one event'],
  [{ kind: 'rename', hook: 'a', to: 'a/b' }, 'not a valid name'],
  [
    { kind: 'add-handler', hook: 'c', definition: { ...definition, timeoutMs: 5 } },
    'from 100 to 120000',
  ],
  [
    { kind: 'add-handler', hook: 'c', definition: { ...definition, event: 'Stop' } },
    'Unknown event',
  ],
  [{ kind: 'add-handler', hook: 'c', definition: { ...definition, command: ' ' } }, 'no "command"'],
  [{ kind: 'remove', hook: 'c' }, 'no hook named "c"'],
])('refuses %j', (edit, message) => {
  expect(() => applyHookEdit(TWO, edit)).toThrow(message);
});

it('needs the event to choose between two hooks of one name', () => {
  const both = {
    version: 1,
    hooks: { ...TWO.hooks, ...team('post_teammate_add', { a: 'x' }).hooks },
  };
  expect(
    JSON.parse(applyHookEdit(both, { kind: 'remove', hook: 'a', event: 'post_teammate_add' })),
  ).toEqual(TWO);
  expect(() => applyHookEdit(both, { kind: 'remove', hook: 'a' })).toThrow(
    'several hooks are named "a"',
  );
});

it('creates a file that loads', async () => {
  const box = sandbox();
  const [project] = getSystem('goldengoose').editing!.getDestinations(box.context());
  await applyEdit({
    operations: [createHookFileEdit(project!, { kind: 'add-handler', hook: 'a', definition })],
  });
  expect(JSON.parse(box.read(PROJECT_TEAM_HOOKS))).toEqual(team(EVENT, { a: 'new' }));
});

it('gives back the same bytes when an added hook is removed', () => {
  const layouts = fc.record({
    indent: fc.constantFrom('', '\t', '    '),
    eol: fc.constantFrom('\n', '\r\n'),
  });
  const events = fc.constantFrom(...getSystem('goldengoose').events.map(({ name }) => name));
  const commands = fc.string({ unit: 'binary' }).map((text) => `x${text}`);
  fc.assert(
    fc.property(layouts, events, commands, ({ indent, eol }, event, command) => {
      const text = JSON.stringify(TWO, null, indent).replaceAll('\n', eol);
      const added = applyHookEdit(text, {
        kind: 'add-handler',
        hook: 'c',
        definition: { ...definition, event, command },
      });
      expect(JSON.parse(added).hooks[event].at(-1)).toEqual({ name: 'c', command });
      expect(applyHookEdit(added, { kind: 'remove', hook: 'c' })).toBe(text);
    }),
  );
});
