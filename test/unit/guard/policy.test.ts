import fc from 'fast-check';
import { expect, test } from 'vitest';
import { PRESETS } from '../../../src/runtime/guard/model';
import { parsePolicy, parseValidPolicy } from '../../../src/runtime/guard/policy';

const RUN = { seed: 18, numRuns: 300 };

const text = fc.string({ unit: 'grapheme', minLength: 1 }).filter((it) => it.trim() !== '');
const ruleFields = { match: text, decision: fc.constantFrom('deny', 'ask', 'allow'), reason: text };
const required = { requiredKeys: ['match', 'decision'] as ('match' | 'decision')[] };
const validPolicy = fc.record(
  {
    version: fc.constant(1),
    presets: fc.subarray([...PRESETS]),
    off: fc.array(text),
    commands: fc.array(fc.record(ruleFields, required)),
    files: fc.array(fc.record({ ...ruleFields, on: fc.constantFrom('read', 'write') }, required)),
    runners: fc.array(text),
  },
  { requiredKeys: ['version'] },
);
const DEFAULTS = { presets: [...PRESETS], off: [], commands: [], files: [], runners: [] };

test('a valid policy means the same however it is saved', () => {
  const layout = fc.record({
    indent: fc.constantFrom('', '  ', '\t'),
    eol: fc.constantFrom('\n', '\r\n', '\r'),
    start: fc.constantFrom('', '\uFEFF', '\n\n', '\uFEFF \n'),
    end: fc.constantFrom('', '\n', ' \n\n'),
  });
  fc.assert(
    fc.property(validPolicy, layout, (value, { indent, eol, start, end }) => {
      const saved = (start + JSON.stringify(value, null, indent) + end).replaceAll('\n', eol);
      const { policy, problems } = parsePolicy(saved);
      expect(problems).toEqual([]);
      expect({ version: 1, ...policy }).toEqual({ ...DEFAULTS, ...value });
    }),
    RUN,
  );
});

test('damaged text is refused with a place in it, or else is still JSON and loses no rule', () => {
  const damage = fc.tuple(fc.nat(), fc.nat(3), fc.constantFrom('', ...'{}[]",:\\/1x \n', 'null'));
  fc.assert(
    fc.property(validPolicy, damage, (value, [at, length, inserted]) => {
      const whole = JSON.stringify(value);
      const offset = at % whole.length;
      const damaged = whole.slice(0, offset) + inserted + whole.slice(offset + length);
      const { policy, problems } = parsePolicy(damaged);
      expect(policy === null).toBe(problems.length > 0);
      for (const { span } of problems) expect(span.offset).toBeLessThanOrEqual(damaged.length);
      if (!policy) return;
      const { commands = [], files = [] } = JSON.parse(damaged);
      expect([policy.commands.length, policy.files.length]).toEqual([
        commands.length,
        files.length,
      ]);
    }),
    RUN,
  );
});

test('any JSON in any place gives a policy or a problem', () => {
  const key = fc.constantFrom('version', 'presets', 'off', 'commands', 'files', 'runners');
  fc.assert(
    fc.property(key, fc.jsonValue(), (name, value) => {
      const { policy, problems } = parsePolicy(JSON.stringify({ version: 1, [name]: value }));
      expect(policy === null).toBe(problems.length > 0);
    }),
    RUN,
  );
});

const rule = (fields: string) => `{"version": 1, "files": [{${fields}}]}`;

test.each([
  ['', 'The file is empty', ''],
  ['\uFEFF\r\n', 'The file is empty', ''],
  ['{\0"\0v\0', 'Save it as UTF-8', ''],
  ['[]', 'The policy is an array', '[]'],
  ['{}', 'Add "version": 1', '{'],
  ['{"version": "1"}', 'Write 1', '"1"'],
  ['{"version": 2, "later": true}', 'run "hookbench upgrade"', '2'],
  ['{"version": 1,}', 'a trailing comma', ','],
  ['{"version": 1} // Ours', 'a comment', '// Ours'],
  ['\uFEFF{"version": 1, "Commands": []}', 'Did you mean "commands"?', '"Commands"'],
  ['{"version": 1, "__proto__": {}}', 'is not a key here', '"__proto__"'],
  ['{"version": 1, "off": [], "off": []}', 'is given twice', '"off"'],
  ['{"version": 1, "off": "git-clean"}', 'Write a list', '"git-clean"'],
  ['{"version": 1, "presets": null}', 'Write a list', 'null'],
  ['{"version": 1, "presets": ["secret"]}', 'Did you mean "secrets"?', '"secret"'],
  ['{"version": 1, "commands": ["npm publish"]}', '"match" and "decision"', '"npm publish"'],
  [rule('"match": "a"'), 'has no "decision"', '{'],
  [rule('"match": " ", "decision": "ask"'), '"match" is empty', '" "'],
  [rule('"match": "a", "decision": "Deny"'), 'Did you mean "deny"?', '"Deny"'],
  [rule('"match": "a", "decision": "block"'), 'Use "deny", "ask" or "allow"', '"block"'],
  [rule('"match": "a", "decision": "ask", "on": "edit"'), 'Use "read" or "write"', '"edit"'],
  ['['.repeat(5000), 'nested more than 200 deep', ''],
])('%.70j is refused: %s', (source, message, marked) => {
  const { policy, problems } = parsePolicy(source);
  expect(policy).toBeNull();
  expect(problems).toMatchObject([{ message: expect.stringContaining(message) }]);
  const { offset, length } = problems[0]!.span;
  expect(source.slice(offset, offset + length)).toBe(marked);
});

test('"$schema" is ignored, and an empty list of presets means none', () => {
  const { policy } = parsePolicy('{"$schema": "x", "version": 1, "presets": []}');
  expect(policy).toEqual({ ...DEFAULTS, presets: [] });
});

test('the quick reading gives the same policy as the full one, or none', () => {
  const damage = fc.constantFrom(
    '',
    '"version":1,',
    '"off":[],',
    '"x":null,',
    '"off":{},',
    '"$schema":"a",',
  );
  fc.assert(
    fc.property(validPolicy, damage, (value, inserted) => {
      const saved = `{${inserted}${JSON.stringify(value).slice(1)}`;
      expect([null, parsePolicy(saved).policy]).toContainEqual(parseValidPolicy(saved));
    }),
  );
  const usual = '{"version": 1, "commands": [{"match": "a", "decision": "ask"}]}';
  expect(parseValidPolicy(usual)).toEqual(parsePolicy(usual).policy);
});
