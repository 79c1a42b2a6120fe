import { describe, expect, it } from 'vitest';
import { escapeNotification, escapeLabel } from '../../../src/extension/escape';
import {
  getEventPickItems,
  getToolPickItems,
  MAX_RECORDS,
  readLog,
} from '../../../src/extension/replay/pick-items';
import { on, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';

describe('what the picker lists', () => {
  const hooks = {
    guard: on('PreToolUse', 'true', { matcher: 'view_file' }),
    notify: on('Stop', 'true'),
    off: { enabled: false, ...on('SessionStart', 'true') },
  };
  const load = () => sandbox({ [WORKSPACE_HOOKS]: hooks }).load();

  it('is every event, those with handlers first', async () => {
    const items = getEventPickItems(await load(), {});
    expect(items.map(({ event, handlers }) => `${event.name} ${handlers}`)).toEqual([
      'PreToolUse 1',
      'Stop 1',
      'SessionStart 0',
      'PreInvocation 0',
      'PostToolUse 0',
      'PostInvocation 0',
    ]);
  });

  it("is a chosen hook's own events, also when it is disabled", async () => {
    const set = await load();
    const names = (hook: string) => getEventPickItems(set, { hook }).map(({ event }) => event.name);
    expect([names('notify'), names('off')]).toEqual([['Stop'], ['SessionStart']]);
  });

  it("is only the chosen system's event, where another has one of that name", async () => {
    const set = await load();
    const countHandlers = (system: string) =>
      getEventPickItems(set, { system, event: 'Stop' }).map(({ handlers }) => handlers);
    expect(countHandlers('antigravity')).toEqual([1]);
    expect(countHandlers('sdk')).not.toContain(1);
  });

  it('tells which tools a matcher selects', async () => {
    const set = await load();
    const matched = getToolPickItems(set, {}, getEventPickItems(set, {})[0]!).filter(
      ({ handlers }) => handlers,
    );
    expect(matched.map(({ tool }) => tool.name)).toEqual(['view_file']);
  });
});

describe('a log in the picker', () => {
  it('keeps the last records, newest first, with one note on the damaged ones', async () => {
    const text = `{bad}\n{worse}\n${'{"executionNum": 1}\n'.repeat(MAX_RECORDS + 5)}`;
    const { records, total, notes } = await readLog('The log', { text });
    expect([records.length, total]).toEqual([MAX_RECORDS, MAX_RECORDS + 5]);
    expect(records[0]!.line).toBe(MAX_RECORDS + 7);
    expect(notes).toMatchObject([{ text: expect.stringMatching(/^Line 1 .* 2 records/) }]);
  });

  it('is refused when it holds no payload', async () => {
    await expect(readLog('The clipboard', { text: '' })).rejects.toThrow(
      'The clipboard holds no payload.',
    );
  });
});

it("keeps a user's text from becoming an icon or a link", () => {
  expect(escapeLabel('cd $(pwd)\n')).toBe('cd \\$(pwd)\\n');
  expect(escapeNotification('[open](command:x)')).not.toContain('](');
});
