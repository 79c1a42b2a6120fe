import fc from 'fast-check';
import { expect, it } from 'vitest';
import { getCompletions } from '../../../src/server/features/completion';
import { GLOBAL_HOOKS, on, WORKSPACE_HOOKS } from '../../support/hooks';
import { edit, getEdits } from '../../support/language';
import { sandbox } from '../../support/sandbox';

const some = <T>(item: fc.Arbitrary<T>) => fc.array(item, { maxLength: 2 });
const optional = (fields: Record<string, fc.Arbitrary<unknown>>) =>
  fc.record(fields, { requiredKeys: [] });
const command = fc.constantFrom('g.sh', 'sh "a b/"', 'a\\ b', 'a\nb', 'sh é');
const handler = fc.oneof(
  fc.record(
    { command, timeout: fc.constant(5), type: fc.constant('') },
    { requiredKeys: ['command'] },
  ),
  fc.constantFrom({ Command: 'true' }, { type: 'prompt', prompt: 'x' }),
);
const matcher = fc.constantFrom('*', '', 'run_command|', '^(a|b.*)$', '\\w+', '(a|b)_file', null);
const group = optional({ matcher, hooks: some(handler) });
const hook = fc.oneof(
  optional({ enabled: fc.boolean(), PreToolUse: some(group), stop: some(handler) }),
  fc.constantFrom(null, { enabled: false }, { Stpo: [5], Stop: null }),
);
const hooksFile = fc.dictionary(fc.constantFrom('my-hook', 'my-hook-2', 'Stop'), hook, {
  minKeys: 1,
});
const teamHooks = fc
  .uniqueArray(fc.constantFrom('my-hook', 'a'))
  .map((names) => names.map((name) => ({ name, command: 'g.sh' })));
const teamFile = fc.record(
  { version: fc.constant(1), hooks: optional({ post_compaction: teamHooks }) },
  { requiredKeys: ['version'] },
);
const spellings = fc.constantFrom<(value: unknown) => string>(
  (value) => JSON.stringify(value).replaceAll('é', '\\u00e9'),
  (value) => JSON.stringify(value, null, 1).replaceAll(/\n */g, ' '),
  (value) => `\uFEFF${JSON.stringify(value, null, 1).replaceAll(/\n */g, '\r\n')}`,
);

it.each([
  [WORKSPACE_HOOKS, hooksFile],
  ['.agents/gg/team-hooks.json', teamFile],
])('no completion at any position stops %s loading, or loses a hook', async (name, files) => {
  const box = sandbox({
    [name]: {},
    [GLOBAL_HOOKS]: { 'my-hook-3': on('Stop', 'true') },
    '.agents/g.sh': '',
    '.agents/a b/it\'s "x".sh': '',
  });
  const summarize = async (text: string) => {
    const { file, set } = (await edit(box, text, { name })).document;
    const hooks = set.files.flatMap(({ hooks }) => hooks);
    const handlers = hooks.flatMap((hook) => hook.handlers);
    return {
      loads: file.loads,
      hooks: hooks.map((hook) => `${hook.scope} ${hook.name} ${hook.state}`),
      handlers: handlers.length,
      invalidMatchers: handlers.filter((it) => /^\*./.test(it.matcher ?? '')).length,
    };
  };
  let accepted = 0;
  await fc.assert(
    fc.asyncProperty(files as fc.Arbitrary<unknown>, spellings, async (value, spell) => {
      const text = spell(value);
      const before = await summarize(text);
      fc.pre(before.loads === true);
      const { document, buffer, settings, apply } = await edit(box, text, { name });
      const results = new Set<string>();
      for (let offset = 0; offset <= text.length; offset++) {
        const items = getCompletions(document, buffer.positionAt(offset), settings);
        // The many tools differ only in their names, so a few stand for all.
        for (const item of items.slice(0, 8)) results.add(apply(getEdits(item)));
      }
      for (const result of results) {
        const after = await summarize(result);
        expect(after, result).toMatchObject({ loads: true, invalidMatchers: 0 });
        expect(after.hooks, result).toEqual(expect.arrayContaining(before.hooks));
        expect(after.handlers, result).toBeGreaterThanOrEqual(before.handlers);
      }
      accepted += results.size;
    }),
    { numRuns: 15, seed: 14, endOnFailure: true },
  );
  expect(accepted).toBeGreaterThan(200);
});
