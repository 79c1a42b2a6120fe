import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync } from 'node:fs';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  createScriptCommand,
  getSystem,
  LANGUAGES,
  createMatcher,
  planAddHandler,
  probeHooks,
  findNearbyScripts,
  getToolChoices,
  getListedTools,
  type HandlerAction,
  type Scope,
} from '../../../src/engine/index';
import { replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import { done, NO_TEAM_HOOKS, findLocation, getProblems, TEAM_HOOKS } from './support';

const PATIENCE = { timeout: 180_000 };

async function add(
  box: Sandbox,
  action: HandlerAction,
  {
    event = 'PreToolUse',
    hook = event,
    system = 'antigravity',
    scope = 'workspace',
  }: { event?: string; hook?: string; system?: string; scope?: Scope } = {},
) {
  const set = await box.load();
  const hasTool = event.endsWith('ToolUse');
  const matcher = hasTool ? createMatcher(['run_command', 'read_file'], system, set.context) : null;
  const plan = await planAddHandler(
    { location: findLocation(set, scope, system), hook, event, matcher, action },
    set,
  );
  await done(plan);
  return plan;
}

function switchOnExample(box: Sandbox, path: string) {
  const name = path.slice(box.workspace.length + 1);
  const example = /(?<=uncomment this:\n)(?: *(?:\/\/|#) .*\n)+/;
  box.write({
    [name]: box.read(name).replace(example, (lines) => lines.replace(/(\/\/|#) /g, '')),
  });
}

describe.each(LANGUAGES)('a new $title script', (language) => {
  const action = { kind: 'new-script', language } as const;

  test.each([
    ['antigravity', 'workspace'],
    ['goldengoose', 'global'],
  ] as const)('passes check and probe for every event of %s', PATIENCE, async (system, scope) => {
    const box = sandbox({ [TEAM_HOOKS]: NO_TEAM_HOOKS });
    const { events } = getSystem(system);
    for (const { name: event } of events) {
      expect((await add(box, action, { event, system, scope })).warnings).toEqual([]);
    }
    const set = await box.load();
    expect(getProblems(set)).toEqual([]);
    const probed: string[] = [];
    const reports = await probeHooks(set, { onStart: ({ handler }) => probed.push(handler.event) });
    // How long an interpreter takes to start depends on the machine's load.
    expect(
      reports.flatMap(({ findings }) => findings).filter(({ rule }) => rule !== 'slow'),
    ).toEqual([]);
    expect(probed).toHaveLength(events.length);
  });

  test(
    'is neutral until its example is switched on, and then does as it says',
    PATIENCE,
    async () => {
      const box = sandbox({ [TEAM_HOOKS]: NO_TEAM_HOOKS });
      const secret = { toolCall: { args: { CommandLine: 'cat secrets.txt' } } };
      const scripts: string[] = [];
      for (const event of [
        'PreToolUse',
        'Stop',
        'PreInvocation',
        'PostInvocation',
        'SessionStart',
      ]) {
        scripts.push((await add(box, action, { event })).operations[0]!.path);
      }
      for (const event of ['pre_teammate_add', 'post_compaction']) {
        scripts.push(
          (await add(box, action, { event, system: 'goldengoose' })).operations[0]!.path,
        );
      }
      const outcome = async (event: string, payload = {}) =>
        (await replaySample(box, event, { payload })).outcome;
      const stdout = async (event: string, payload = {}) => {
        const [step] = (await replaySample(box, event, { payload })).steps;
        expect(step?.status).toBe('ok');
        return step?.stdout;
      };
      expect(await stdout('PreToolUse', secret)).toBe('');

      scripts.forEach((path) => switchOnExample(box, path));
      expect(await outcome('PreToolUse', secret)).toBe('deny');
      expect(await outcome('PreToolUse')).toBe('pass');
      expect(await outcome('Stop')).toBe('continue');
      expect(await outcome('Stop', { executionNum: 10 })).toBe('stop');
      expect(await stdout('PreInvocation', { invocationNum: 1 })).toBe('');
      for (const event of ['PreInvocation', 'PostInvocation', 'SessionStart']) {
        expect(await stdout(event)).toContain('injectSteps');
      }
      expect(await stdout('pre_teammate_add')).toContain('onboarding_context_append_text');
      expect(await stdout('post_compaction')).toContain('caller');
    },
  );

  test(
    'reads a long payload to its end, though Antigravity leaves stdin open',
    PATIENCE,
    async () => {
      const box = sandbox();
      const { path } = (await add(box, action)).operations[0]!;
      switchOnExample(box, path);
      const child = spawn(language.programs[0]!, [path], { env: box.env });
      onTestFinished(() => void child.kill());
      let reply = '';
      child.stdout.on('data', (chunk) => (reply += chunk));
      const args = { Content: 'é]}'.repeat(100_000), Path: 'secrets.txt' };
      child.stdin.write(JSON.stringify({ toolCall: { args }, workspacePaths: [box.workspace] }));
      await once(child.stdout, 'end');
      expect(JSON.parse(reply).decision).toBe('deny');
    },
  );

  test('is refused before anything is written when its interpreter is missing', async () => {
    const box = sandbox();
    box.env.PATH = box.home;
    await expect(add(box, action)).rejects.toThrow(`"${language.programs[0]}" is not on PATH`);
    expect(existsSync(box.path('.agents'))).toBe(false);
  });
});

test('a new script never overwrites a file, and has a name that needs no quotes', async () => {
  const box = sandbox({ '.agents/hooks/my-cafe.mjs': 'mine' });
  await add(box, { kind: 'new-script', language: LANGUAGES[0]! }, { hook: '../My "Café"' });
  expect(box.read('.agents/hooks/my-cafe.mjs')).toBe('mine');
  expect(JSON.parse(box.read(WORKSPACE_HOOKS))['../My "Café"'].PreToolUse).toEqual([
    {
      matcher: 'run_command|read_file|view_file',
      hooks: [{ command: 'node hooks/my-cafe-2.mjs' }],
    },
  ]);
});

test('a file that is not valid JSON is refused, and no script is left behind', async () => {
  const box = sandbox({ [WORKSPACE_HOOKS]: '{"a": {},}' });
  await expect(add(box, { kind: 'new-script', language: LANGUAGES[0]! })).rejects.toThrow(
    'not valid JSON',
  );
  expect(box.read(WORKSPACE_HOOKS)).toBe('{"a": {},}');
  expect(existsSync(box.path('.agents/hooks'))).toBe(false);
});

test('a command or a #! line whose program is missing is refused, and a missing script is a warning', async () => {
  const box = sandbox({ 'scripts/odd': '#!/usr/bin/env no-such-program\n' });
  await expect(add(box, { kind: 'command', command: 'no-such-program x' })).rejects.toThrow(
    'not on PATH',
  );
  await expect(add(box, { kind: 'script', path: box.path('scripts/odd') })).rejects.toThrow(
    'not found',
  );
  expect(existsSync(box.path(WORKSPACE_HOOKS))).toBe(false);
  const { warnings } = await add(box, { kind: 'command', command: 'sh gone.sh' });
  expect(warnings?.join()).toContain('gone.sh');
});

test('an existing script is run in the way that it can be', async () => {
  const box = sandbox({
    '.agents/own.sh': '#!/bin/sh\n',
    'scripts/a b.mjs': '',
    'scripts/plain.sh': '#!/usr/bin/env bash\n',
    'scripts/notes.txt': 'hello',
    '~/bin/mine.sh': '',
  });
  chmodSync(box.path('scripts/plain.sh'), 0o644);
  const set = await box.load();
  const command = (name: string, scope: Scope = 'workspace', context = set.context) =>
    createScriptCommand(box.path(name), findLocation(set, scope), context);
  expect(await command('.agents/own.sh')).toBe('./own.sh');
  expect(await command('scripts/a b.mjs')).toBe('node "../scripts/a b.mjs"');
  expect(await command('scripts/plain.sh')).toBe('bash ../scripts/plain.sh');
  expect(await command('~/bin/mine.sh')).toBe('sh ~/bin/mine.sh');
  expect(await command('.agents/own.sh', 'global')).toBe(`"${box.path('.agents/own.sh')}"`);
  await expect(command('scripts/notes.txt')).rejects.toThrow('no interpreter is known');
  expect(findNearbyScripts(findLocation(set, 'workspace'))).toEqual(
    ['.agents/own.sh', 'scripts/a b.mjs', 'scripts/plain.sh'].map(box.path),
  );
});

test('each tool is offered once, and writes the names of both generations', () => {
  const context = sandbox().context();
  const names = getToolChoices('antigravity', context).map(({ name }) => name);
  expect(names.slice(0, 5)).toEqual([
    'run_command',
    'read_file',
    'write_file',
    'edit_file',
    'search_web',
  ]);
  expect(createMatcher(['edit_file'], 'antigravity', context)).toBe(
    'edit_file|replace_file_content|multi_replace_file_content',
  );
  expect(createMatcher([], 'antigravity', context)).toBeNull();
  expect(getListedTools('view_file|run_command', 'antigravity', context)).toEqual([
    'read_file',
    'run_command',
  ]);
  expect(getListedTools('run_command|mcp_.*', 'antigravity', context)).toBeNull();
});
