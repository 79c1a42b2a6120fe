import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { summarizeEvent } from '../../../src/engine/index';
import {
  COMMANDS,
  NEVER,
  READING_COMMANDS,
} from '../../../src/engine/systems/antigravity/diff/calls';
import {
  createCommandExamples,
  createFileExamples,
} from '../../../src/engine/systems/antigravity/diff/rule-examples';
import { diffSupport } from '../../../src/engine/systems/antigravity/diff/support';
import type { RuleCall } from '../../../src/engine/model/diff';
import { getAssetPath, tryStat } from '../../../src/engine/text/paths';
import { GUARD_FILE } from '../../../src/runtime/guard/formats';
import { findCommands } from '../../../src/runtime/guard/shell/walk';
import { on, WORKSPACE_HOOKS as HOOKS } from '../../support/hooks';
import { sandbox } from '../../support/sandbox';
import { compare, repository } from './support';

const POLICY = '.agents/hooks/guard.json';
const RUNTIME = `.agents/hooks/${GUARD_FILE}`;

/** A narrow matcher spares the test hundreds of starts of Node. */
function guarded(matcher: string, policy: object) {
  const command = `node hooks/${GUARD_FILE} hooks/guard.json`;
  return repository({
    [HOOKS]: { guard: on('PreToolUse', command, { matcher }) },
    [RUNTIME]: readFileSync(getAssetPath('guard', GUARD_FILE)),
    [POLICY]: { version: 1, ...policy },
  });
}

describe('the built-in calls', () => {
  it('are at least 100, and all different', () => {
    expect(new Set(COMMANDS).size).toBe(COMMANDS.length);
    expect(COMMANDS.length).toBeGreaterThanOrEqual(100);
  });

  it('name, in each program that could do harm, something that does not exist', () => {
    const context = {
      workspaces: ['/w'],
      home: '/h',
      platform: 'linux' as const,
      env: {},
      ownFiles: [],
    };
    const programs = COMMANDS.filter(
      (it) => !READING_COMMANDS.includes(it) && !it.startsWith(NEVER),
    )
      .flatMap((line) => findCommands(line, { folder: '/w', language: 'sh' }, [], context))
      .map(({ program, args, redirects }) =>
        [program, ...args, ...redirects.map((it) => it.path)].join(' '),
      );
    // These only print, or read what an inert command sends them.
    const harmless = /^(echo ok|sh|bash|xargs rm -rf|rm -rf \W|uptime)$/;
    expect(programs.length).toBeGreaterThan(100);
    expect(programs.filter((it) => !harmless.test(it) && !/no[-_]such[-_]/i.test(it))).toEqual([]);
  });

  it("name no file that exists, whatever the user's workspace holds", () => {
    const box = sandbox({ '.env': 'A=1' });
    const paths = diffSupport
      .createCalls(box.context())
      .map((event) => summarizeEvent(event, { workspaces: [] }))
      .filter(({ tool }) => tool !== 'run_command')
      .map(({ detail }) => detail);
    expect(paths.length).toBeGreaterThan(40);
    expect(paths.filter(tryStat)).toEqual([]);
  });
});

describe("the example of a user's rule", () => {
  const show = (calls: RuleCall[], workspaces: string[] = []) =>
    calls.map(({ event, isInert }) => [summarizeEvent(event, { workspaces }).detail, isInert]);

  it.each([
    [
      'npm|pnpm publish',
      [
        [`${NEVER} npm publish`, true],
        [`${NEVER} pnpm publish`, true],
      ],
    ],
    ['deploy --env=prod*', [[`${NEVER} deploy --env=prodno-such-name`, true]]],
    ['rm -rf /', [['rm -rf /', false]]],
    ['rm ~/*', [['rm ~/no-such-name', false]]],
    ['psql "DROP TABLE"', [["psql 'DROP TABLE'", false]]],
  ])('for the command %j', (match, expected) => {
    const context = sandbox().context();
    expect(show(createCommandExamples({ match, decision: 'deny' }, context))).toEqual(expected);
  });

  it('is sent only as one plain command that never starts', () => {
    const context = sandbox().context();
    const piece = fc.constantFrom(...'ab -*?|"\';&$`(){}<>~/.\\\n#!='.split(''));
    const property = fc.property(fc.string({ unit: piece, minLength: 1 }), (pattern) => {
      const calls = createCommandExamples({ match: `x ${pattern}`, decision: 'allow' }, context);
      for (const { event } of calls.filter(({ isInert }) => isInert)) {
        const { args } = event.payload.toolCall as { args: { CommandLine: string } };
        expect(args.CommandLine).toMatch(/^cd \.\/no-such-folder && [\w @%+=:,./-]+$/);
      }
    });
    fc.assert(property, { seed: 19, numRuns: 500 });
  });

  it.each([
    ['migrations/**', [['migrations/no-such-file', true]]],
    ['*.{pem,key}', ['pem', 'key'].map((it) => [`no-such-folder/no-such-file.${it}`, true])],
    ['config/live', [['config/live/no-such-file', true]]],
    ['./LICENSE', [['LICENSE', false]]],
  ])('for the files %j', (match, expected) => {
    const box = sandbox({ LICENSE: '', 'config/live/a': '' });
    const calls = createFileExamples({ match, on: 'write', decision: 'ask' }, box.context());
    expect(show(calls, [box.workspace])).toEqual(expected);
  });
});

describe('a policy', () => {
  it("shows the loss of the user's own rules, which no built-in call matches", async () => {
    const box = guarded('read_file', {
      files: [
        { match: 'billing/**', on: 'read', decision: 'deny' },
        { match: 'reports/**', on: 'read', decision: 'ask' },
      ],
    });
    box.write({
      [POLICY]: { version: 1, files: [{ match: 'reports/*.csv', on: 'read', decision: 'ask' }] },
    });
    const diff = await compare(box);
    expect(diff.rows).toEqual([
      'weaker  deny → pass  read billing/no-such-file  guard',
      'weaker  force_ask → pass  read reports/no-such-file  guard',
    ]);
    expect(diff.changes[0]?.location?.path).toBe(box.path(POLICY));
  });

  it('is read, for a rule whose example is not safe to send', async () => {
    const box = guarded('search_web', {});
    box.write({ [POLICY]: { version: 1, off: ['fork-bomb', 'secret-in-file'] } });
    const diff = await compare(box);
    expect(diff.rows).toEqual([
      'weaker  deny → pass  :(){ :|:& };:  guard',
      'weaker  rule  the rule "secret-in-file" was turned off  guard',
    ]);
    expect(diff.changes[0]).toMatchObject({
      traces: null,
      detail: expect.stringContaining('not safe to send'),
    });
  });

  it('is still compared when its hook is renamed, which is itself no weakening', async () => {
    const box = guarded('search_web', {});
    const command = `node hooks/${GUARD_FILE} hooks/our-rules.json`;
    box.write({
      [HOOKS]: { 'Our rules': on('PreToolUse', command, { matcher: 'search_web' }) },
      '.agents/hooks/our-rules.json': { version: 1, off: ['fork-bomb'] },
    });
    expect((await compare(box)).rows).toEqual([
      'weaker  deny → pass  :(){ :|:& };:  Our rules',
      'other  hook  the hook "guard" was renamed to "Our rules"',
    ]);
  });

  it('names a new exception that no example exercises', async () => {
    const box = guarded('search_web', {});
    box.write({ [POLICY]: { version: 1, commands: [{ match: 'deploy', decision: 'allow' }] } });
    const diff = await compare(box);
    expect(diff.gaps).toEqual([expect.stringMatching(/^warning: .* the rule "deploy" makes no/)]);
  });

  it('skips only the calls whose verdict the running guard also keeps', async () => {
    const box = guarded('read_file', { files: [{ match: 'src/**', decision: 'ask' }] });
    box.write({ [POLICY]: { version: 1, presets: ['commands', 'self'] } });
    const quick = await compare(box);
    box.write({ [RUNTIME]: `${box.read(RUNTIME)}\n// Edited.` });
    const full = await compare(box);
    expect(quick.rows).toContain('weaker  deny → pass  read .env  guard');
    expect(quick.skipped).toBeGreaterThan(0);
    expect(full).toMatchObject({ skipped: 0, compared: quick.compared, rows: quick.rows });
  });

  it('is the same with other line ends or reasons, but not with its rules in another order', async () => {
    const commands = [
      { match: 'npm publish', decision: 'deny' },
      { match: 'npm --dry-run', decision: 'ask' },
    ];
    const box = guarded('search_web', { commands });
    const reasoned = commands.map((it) => ({ ...it, reason: 'No.' }));
    box.write({ [POLICY]: `${JSON.stringify({ version: 1, commands: reasoned })}\r\n` });
    expect(await compare(box)).toMatchObject({ rows: [], gaps: [] });
    box.write({ [POLICY]: { version: 1, commands: commands.toReversed() } });
    expect((await compare(box)).gaps).toEqual([expect.stringContaining('"guard" was edited')]);
  });

  it('says that it is broken', async () => {
    const box = guarded('search_web', {});
    box.write({ [POLICY]: '{' });
    expect((await compare(box)).gaps).toEqual([expect.stringContaining('no valid policy now')]);
  });

  it('is not run while it and a runtime of ours are the same, whatever else changed', async () => {
    const box = guarded('search_web', {});
    box.write({ 'README.md': '' });
    expect(await compare(box)).toMatchObject({ compared: 1, skipped: 1, gaps: [] });
    box.write({ [RUNTIME]: `${box.read(RUNTIME)}\n// Edited.` });
    expect(await compare(box)).toMatchObject({ compared: 1, skipped: 0 });
  });
});
