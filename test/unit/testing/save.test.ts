import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import {
  affectsHooks,
  createSampleEvent,
  createTestFromTrace,
  summarizeFailure,
  findUntestedHandlers,
  getSystem,
  loadTestFile,
  replayEvent,
  saveTest,
  type JsonObject,
  type TestDefinition,
} from '../../../src/engine/index';
import {
  expandFolderVariables,
  insertFolderVariables,
} from '../../../src/engine/testing/folder-variables';
import { GLOBAL_HOOKS, on, prints, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { runTestFile, script, testFile, TESTS } from './support';

const TEST: TestDefinition = { name: 'new', event: 'Stop', expect: { outcome: 'stop' } };

function createGuardSandbox(body: string) {
  return sandbox({
    [WORKSPACE_HOOKS]: { guard: on('PreToolUse', 'node guard.js') },
    '.agents/guard.js': script(body),
  });
}

async function createTest(box: Sandbox, event: string, payload: JsonObject = {}, tool?: string) {
  return createTestFromTrace(await replaySample(box, event, { payload, tool }), await box.load());
}

describe('a test created from a trace', () => {
  const REFUSES = "reply({ decision: 'deny', reason: `Keep out of ${event.toolCall.args.Path}` });";

  it('holds only what matters, and passes on another machine', async () => {
    const box = createGuardSandbox(REFUSES);
    const payload = {
      conversationId: 'abc',
      transcriptPath: box.path('~/transcript.jsonl'),
      lastUserInput: 'A private prompt',
      stepIdx: 41,
      toolCall: { id: 'call-7', args: { Path: box.path('.env'), Content: box.path('~/.ssh') } },
    };
    const test = await createTest(box, 'PreToolUse', payload, 'write_file');
    expect(test).toEqual({
      name: 'deny: write_file .env',
      event: 'PreToolUse',
      system: 'antigravity',
      payload: {
        toolCall: {
          name: 'write_file',
          args: { Path: '${workspace}/.env', Content: '${home}/.ssh' },
        },
      },
      expect: { outcome: 'deny', reasonContains: 'Keep out of ${workspace}/.env', ran: ['guard'] },
    });
    const elsewhere = createGuardSandbox(REFUSES);
    await saveTest(elsewhere.path(TESTS), test);
    expect((await runTestFile(elsewhere)).map(summarizeFailure)).toEqual(['']);
  });

  it("replaces a recording's own workspace", async () => {
    const payload = {
      workspacePaths: ['/srv/app'],
      cwd: '/srv/app',
      toolCall: { args: { Path: '/srv/app/a' } },
    };
    const test = await createTest(createGuardSandbox(REFUSES), 'PreToolUse', payload, 'read_file');
    expect(JSON.stringify(test)).not.toContain('/srv/app');
    expect(test.expect.reasonContains).toBe('Keep out of ${workspace}/a');
  });

  it('keeps a field that a hook reads', async () => {
    const test = await createTest(createGuardSandbox('event.lastUserInput;'), 'PreToolUse', {
      lastUserInput: 'Deploy',
    });
    expect(test.payload?.lastUserInput).toBe('Deploy');
  });

  it('has no secret in its name, payload or expectation', async () => {
    const box = createGuardSandbox(`const { CommandLine } = event.toolCall.args;
      reply({ decision: 'ask', reason: 'Run ' + CommandLine, overwrite: { CommandLine: CommandLine + ' -n' } });`);
    const toolCall = { args: { CommandLine: 'DB_PASSWORD=hunter2 make' } };
    const test = await createTest(box, 'PreToolUse', { toolCall });
    expect(JSON.stringify(test)).not.toContain('hunter2');
    expect(test.expect.args).toEqual({ CommandLine: 'DB_PASSWORD=[REDACTED] make -n' });
    await saveTest(box.path(TESTS), test);
    expect((await runTestFile(box)).map(summarizeFailure)).toEqual(['']);
  });

  it('names its system', async () => {
    const set = await sandbox().load();
    const event = createSampleEvent(
      getSystem('goldengoose'),
      'pre_teammate_add',
      null,
      set.context,
    );
    expect(await createTestFromTrace(await replayEvent(set, event), set)).toMatchObject({
      system: 'goldengoose',
      event: 'pre_teammate_add',
    });
  });

  it('expects an injection, and that the hook succeeds', async () => {
    const reply = prints({ injectSteps: [{ userMessage: 'Use tabs.\nAlways.' }] });
    const box = sandbox({ [WORKSPACE_HOOKS]: { greet: on('SessionStart', reply) } });
    expect(await createTest(box, 'SessionStart')).toEqual({
      name: 'pass: SessionStart',
      event: 'SessionStart',
      system: 'antigravity',
      expect: { outcome: 'pass', injectedContains: 'Use tabs.', succeeded: ['greet'] },
    });
  });
});

it('replaces only whole folders with variables, and expands them back', () => {
  const context = sandbox().context({ workspaces: ['/home/a.b/app'], home: '/home/a.b' });
  expect(insertFolderVariables('/home/a.b/app-old /x/home/a.b /home/a.b/app.', context)).toBe(
    '${home}/app-old /x/home/a.b ${workspace}.',
  );
  const pieces = fc.array(fc.constantFrom('/home/a.b', '/app', '/', ' ', 'x', '$&', '.', '"'));
  fc.assert(
    fc.property(pieces, (parts) => {
      expect(expandFolderVariables(insertFolderVariables(parts.join(''), context), context)).toBe(
        parts.join(''),
      );
    }),
  );
});

describe('saving', () => {
  it('only inserts, in the layout that it finds', async () => {
    const layout = fc.record({
      indent: fc.constantFrom('', '  ', '\t'),
      eol: fc.constantFrom('\n', '\r\n'),
      bom: fc.constantFrom('', '\uFEFF'),
      tests: fc.nat(2),
      name: fc.string({ unit: 'binary', minLength: 1 }),
    });
    const box = sandbox();
    const property = fc.asyncProperty(layout, async ({ indent, eol, bom, tests, name }) => {
      const file = testFile(...Array.from({ length: tests }, () => TEST));
      const before = bom + `${JSON.stringify(file, null, indent)}\n`.replaceAll('\n', eol);
      box.write({ [TESTS]: before });
      await saveTest(box.path(TESTS), { ...TEST, name });
      const after = box.read(TESTS);
      const cut = [...before].findIndex((character, at) => character !== after[at]);
      expect(after.endsWith(before.slice(cut))).toBe(true);
      expect(after.replaceAll(eol, '')).not.toMatch(/[\r\n]/);
      expect((await loadTestFile(box.path(TESTS), box.context())).tests[tests]?.name).toBe(name);
    });
    await fc.assert(property, { numRuns: 40 });
  });

  it.each(['{"version": 2, "tests": []}', '{"version": 1, "tests": ['])(
    'leaves %s alone',
    async (text) => {
      const box = sandbox({ [TESTS]: text });
      await expect(saveTest(box.path(TESTS), TEST)).rejects.toThrow('was not changed');
      expect(box.read(TESTS)).toBe(text);
    },
  );
});

describe('test coverage', () => {
  const files = {
    [GLOBAL_HOOKS]: { mine: on('Stop', 'true') },
    [WORKSPACE_HOOKS]: {
      shell: on('PreToolUse', 'node hooks/shell.js', { matcher: 'run_command' }),
      files: on('PreToolUse', 'node ../files.js', { matcher: 'write_file' }),
      off: { enabled: false, ...on('Stop', 'true') },
    },
    '.agents/hooks/shell.js': '',
    'files.js': '',
    [TESTS]: testFile({ expect: { outcome: 'pass' } }),
  };

  it("names the workspace's active handlers that no test selects", async () => {
    const box = sandbox(files);
    const tests = await loadTestFile(box.path(TESTS), box.context());
    expect(findUntestedHandlers(await box.load(), [tests]).map(({ hook }) => hook.name)).toEqual([
      'files',
    ]);
  });

  it('knows which saved files need a new run', async () => {
    const box = sandbox(files);
    const set = await box.load();
    const saved = [WORKSPACE_HOOKS, '.agents/hooks/lib/util.js', 'files.js', 'README.md'];
    expect(saved.map((name) => affectsHooks(box.path(name), set))).toEqual([
      true,
      true,
      true,
      false,
    ]);
  });
});
