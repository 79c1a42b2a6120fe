import { describe, expect, test } from 'vitest';
import { loadHookSet, replayEvent, type Context, type Try } from '../../../src/engine/index';
import { createTryEvent } from '../../../src/engine/systems/antigravity/index';
import { getEventPickItems } from '../../../src/extension/replay/pick-items';
import { readStoredTries, toStoredTries } from '../../../src/extension/replay/stored-tries';
import { createTryRow, MAX_TRIES, TryList } from '../../../src/extension/replay/try-list';
import { getTypedEvents, guessKinds } from '../../../src/extension/replay/typed-text';
import stored from '../../fixtures/tries-v1.json';
import { on, prints, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';

const request = (text: string, context: Context, kind: Try['kind'] = 'command') => ({
  event: createTryEvent({ kind, text }, context),
  target: {},
  notes: [],
});

describe('typed text', () => {
  test.each([
    ['git push --force', 'command'],
    ['ls', 'command'],
    ['terraform destroy', 'command'],
    ['cat .env', 'command'],
    ['git commit -m "fix the bug"', 'command'],
    ['echo "is this the end?"', 'command'],
    ['Remove-Item build', 'command'],
    ['CI=1 npm test', 'command'],
    ['./deploy.sh prod', 'command'],
    ['.env', 'read'],
    ['~/.ssh/id_rsa', 'read'],
    ['C:\\app\\secrets', 'read'],
    ['package.json', 'read'],
    ['Makefile', 'read'],
    ['my notes.txt', 'read'],
    ['Delete old branches', 'prompt'],
    ['make the tests pass', 'prompt'],
    ['Run the tests with --force', 'prompt'],
    ['删除所有文件', 'prompt'],
  ])('%s is first a %s', (text, kind) => {
    const context = sandbox({ Makefile: '', 'my notes.txt': '' }).context();
    expect(guessKinds(text, context)[0]).toBe(kind);
  });

  test("goes to the chosen hook's own event", async () => {
    const context = sandbox({ [WORKSPACE_HOOKS]: { lint: on('PostToolUse', 'true') } }).context();
    const listed = getEventPickItems(await loadHookSet(context), { hook: 'lint' });
    const events = getTypedEvents(' a.py ', listed, context);
    expect(events.map(({ kind, text, event }) => `${kind} ${text} ${event.name}`)).toEqual([
      'read a.py PostToolUse',
      'write a.py PostToolUse',
      'command a.py PostToolUse',
    ]);
  });
});

describe('the list', () => {
  test('is short, and a repeated try keeps its place', () => {
    const context = sandbox({}).context();
    const list = new TryList();
    for (let at = 0; at <= MAX_TRIES; at++) list.add(request(`c${at}`, context));
    list.add(request('c5', context));
    const labels = list.entries.map((entry) => createTryRow(entry, context).label);
    expect(labels.join(' ')).toBe('c10 c9 c8 c7 c6 c5 c4 c3 c2 c1');
  });

  test('names a path from the workspace, and a prompt by its text', () => {
    const context = sandbox({}).context();
    const list = new TryList();
    list.add(request('a.py', context, 'write'));
    list.add(request('Ship\nit', context, 'prompt'));
    expect(list.entries.map((entry) => createTryRow(entry, context))).toMatchObject([
      { label: 'Ship it', context: 'PreInvocation' },
      { label: 'a.py', context: 'write_file' },
    ]);
  });

  test('marks a changed verdict until the next run, and a hook that starts to fail', async () => {
    const box = sandbox({});
    const list = new TryList();
    const entry = list.add(request('Hi', box.context(), 'prompt'));
    const call = list.add(request('ls', box.context()));
    const run = async (
      each: typeof entry,
      event: 'PreToolUse' | 'PreInvocation',
      command: string,
    ) => {
      box.write({ [WORKSPACE_HOOKS]: { guard: on(event, command) } });
      list.finish(each, await replayEvent(await loadHookSet(box.context()), each.event));
      return createTryRow(each, box.context()).change;
    };
    expect(await run(call, 'PreToolUse', 'true')).toBe(null);
    expect(await run(call, 'PreToolUse', prints({ decision: 'deny' }))).toBe('was pass');
    expect(await run(call, 'PreToolUse', prints({ decision: 'deny' }))).toBe(null);
    expect(await run(entry, 'PreInvocation', 'true')).toBe(null);
    expect(await run(entry, 'PreInvocation', 'false')).toBe('changed');
  });
});

describe('what is stored', () => {
  test('opens in version 1, and is written back the same', () => {
    expect(toStoredTries(readStoredTries(stored))).toEqual(stored);
  });

  test.each([
    undefined,
    { ...stored, version: 2 },
    { version: 1, shown: 1, tries: [{ event: {} }] },
  ])('is ignored when it is unknown: %#', (value) =>
    expect(readStoredTries(value)).toEqual({ shown: null, tries: [] }),
  );

  test('leaves out a long payload', () => {
    const long = request('x'.repeat(200_000), sandbox({}).context());
    expect(
      toStoredTries({ shown: { ...long, draft: null }, tries: [{ ...long, verdict: null }] }),
    ).toEqual({ version: 1, shown: null, tries: [] });
  });
});
