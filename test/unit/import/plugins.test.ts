import { mkdirSync, renameSync, rmSync } from 'node:fs';
import { join, relative } from 'node:path';
import { expect, test } from 'vitest';
import { findHook } from '../../../src/engine/index';
import { packPlugin } from '../../../src/engine/systems/antigravity/index';
import { on, replaySample, WORKSPACE_HOOKS } from '../../support/hooks';
import { sandbox, type Sandbox } from '../../support/sandbox';
import {
  getFindings,
  group,
  imported,
  runCommand,
  runImport,
  getSentInputs,
  snapshotFolder,
} from './support';

const REFUSES = '#!/bin/sh\necho "refused in $PWD" >&2\nexit 2\n';

/** Installs the folder for every workspace, and empties this one. */
function install(box: Sandbox, folder: string) {
  mkdirSync(box.path('~/.gemini/config/plugins'), { recursive: true });
  renameSync(folder, box.path('~/.gemini/config/plugins/my kit'));
  rmSync(box.workspace, { recursive: true });
  mkdirSync(box.workspace);
}

async function pack(box: Sandbox, ...names: string[]) {
  const set = await box.load();
  return packPlugin(
    names.map((name) => findHook(set, name)),
    join(box.base, 'kit'),
    set,
  );
}

test('a Claude-format plugin is converted in place, and works once installed', async () => {
  const box = sandbox({
    'kit/.claude-plugin/plugin.json': {
      name: 'safety',
      apps: './.app.json',
      commands: ['./extra/go.md'],
    },
    'kit/hooks/hooks.json': {
      hooks: { PreToolUse: [group('Bash', '${CLAUDE_PLUGIN_ROOT}/guard.sh')] },
    },
    'kit/guard.sh': REFUSES,
    'kit/.mcp.json': { db: { command: 'db' }, own: { command: '${CLAUDE_PLUGIN_ROOT}/own' } },
    'kit/skills/review/SKILL.md': '',
    'kit/agents/critic.md': '',
  });
  const { parts } = await runImport(box, 'kit');
  expect(parts.map(({ kind, name, fidelity }) => `${kind} ${name}: ${fidelity}`)).toEqual([
    'skill review: exact',
    'agent critic: exact',
    'command ./extra/go.md: left-out',
    'MCP server db: exact',
    'MCP server own: approximate',
    'apps apps: left-out',
  ]);
  expect(JSON.parse(box.read('kit/plugin.json'))).toEqual({ name: 'safety' });
  expect((await runImport(box, 'kit')).changes).toEqual([]);
  box.write({
    'kit/.mcp.json': { mcpServers: { db: { type: 'http', url: 'https://example.com/' } } },
  });
  await runImport(box, 'kit');
  expect(JSON.parse(box.read('kit/mcp_config.json'))).toEqual({
    mcpServers: { db: { serverUrl: 'https://example.com/' } },
  });

  install(box, box.path('kit'));
  expect(await getFindings(box)).toEqual([]);
  expect((await runCommand(box, 'ls')).reason).toBe(`refused in ${box.workspace}`);
});

test("ADG's hooks show their own commands and bugs, until the plugin is imported", async () => {
  const plugin = '.agents/plugins/kit';
  const runner = `${plugin}/.antigravity-plugin/hook-runner.mjs`;
  const command = 'echo "options: $NODE_OPTIONS."';
  const box = sandbox({
    [`${plugin}/plugin.json`]: { name: 'kit' },
    [`${plugin}/hooks/hooks.json`]: {
      hooks: {
        PreToolUse: [group('Bash', command, { if: 'Bash(git *)' }), group('.*', 'true')],
        Stop: [group(undefined, command)],
      },
    },
    // A stand-in that starts its script in the same way.
    [runner]: `import { spawnSync } from 'node:child_process';
      const [event, encoded] = process.argv.slice(2);
      if (event !== 'Stop') spawnSync(Buffer.from(encoded, 'base64url').toString(), { shell: true, input: '{"tool_name":"Bash"}' });`,
  });
  const wrapped = (event: string) =>
    on(event, `node '${box.path(runner)}' ${event} ${Buffer.from(command).toString('base64url')}`);
  box.write({
    [`${plugin}/hooks.json`]: { kit: { ...wrapped('PreToolUse'), ...wrapped('Stop') } },
  });

  const trace = await runCommand(box, 'ls');
  expect(trace.steps).toMatchObject([
    { label: command, details: [{}, { text: 'exit 0\nstdout: options: .' }] },
  ]);
  expect(getSentInputs(trace)).toEqual([{ tool_name: 'Bash' }]);
  expect((await replaySample(box, 'Stop')).steps[0]!.notes).toMatchObject([
    { code: 'bridge-unseen' },
  ]);
  const messages = (await getFindings(box))
    .filter(({ rule }) => rule === 'adg-bridge')
    .map(({ message }) => message);
  for (const words of [
    'untranslated',
    'exit 2 as a failure',
    'explicit "allow"',
    'stop_hook_active',
    'absolute',
    'Bash(git *)',
    '".*"',
  ]) {
    expect(messages.filter((message) => message.includes(words))).toHaveLength(1);
  }

  expect((await runImport(box, plugin)).removed).toEqual(['kit']);
  expect(await getFindings(box)).toEqual([]);
});

test('a packed hook takes its scripts and what they need, and works elsewhere', async () => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: {
      near: { enabled: false, ...on('SessionStart', 'node hooks/near.mjs') },
      far: on('SessionStart', 'cd .. && sh "tools/far away.sh"'),
      other: on('Stop', 'node hooks/other.mjs'),
    },
    '.agents/hooks/near.mjs': `import './lib/say.mjs'; // Guards .env and ../../package.json`,
    '.agents/hooks/lib/say.mjs': `console.log('{"injectSteps":[{"userMessage":"near"}]}');`,
    '.agents/hooks/.env': 'KEY=1',
    '.agents/hooks/other.mjs': '',
    'package.json': {},
    'tools/far away.sh': 'cat "$(dirname "$0")/reply.json"',
    'tools/reply.json': { injectSteps: [{ userMessage: 'far' }] },
  });
  const { folder, files } = await pack(box, 'near', 'far');
  expect(files.map((path) => relative(folder, path))).toEqual([
    'hooks.json',
    'hooks/lib/say.mjs',
    'hooks/near.mjs',
    'plugin.json',
    'project/tools/far away.sh',
    'project/tools/reply.json',
  ]);
  await expect(pack(box, 'other')).rejects.toThrow('never overwritten');

  install(box, folder);
  expect(await getFindings(box)).toEqual([]);
  expect((await replaySample(box, 'SessionStart')).injected).toEqual([
    { userMessage: 'far' },
    { userMessage: 'near' },
  ]);
});

test('keys, credentials and logs are not packed, and each is reported', async () => {
  const secrets = ['~/.ssh/id_ed25519', '~/.aws/credentials', '~/notes.txt', 'secrets/sa.pem'];
  const given = secrets.map((name) => (name.startsWith('~') ? name : `../${name}`));
  const box = sandbox({
    [WORKSPACE_HOOKS]: { notify: on('Stop', `sh hooks/a.sh ${given.join(' ')} events.jsonl`) },
    '.agents/hooks/a.sh': 'cat "$(dirname "$0")/client.key"',
    '.agents/hooks/client.key': '',
    '.agents/events.jsonl': '',
    ...Object.fromEntries(secrets.map((name) => [name, ''])),
  });
  const { folder, files, warnings } = await pack(box, 'notify');
  expect(files.map((path) => relative(folder, path))).toEqual([
    'hooks.json',
    'hooks/a.sh',
    'plugin.json',
  ]);
  expect(warnings).toEqual(Array(6).fill(expect.stringContaining('may be private')));
});

test.each([
  ['python3 -B hooks/a.py', 'hooks/lib/rules.py'],
  ['sh hooks/a.sh', 'hooks/deny.conf'],
  ['sh hooks/b.sh --rules=rules.json', 'rules.json'],
  ['sh hooks/b.sh --rules="../team rules.json"', 'project/team rules.json'],
])('a packed "%s" takes %s, and works elsewhere', async (command, needed) => {
  const box = sandbox({
    [WORKSPACE_HOOKS]: { gate: on('Stop', command) },
    '.agents/hooks/a.py': 'from lib import (\n    rules,\n)\n',
    '.agents/hooks/lib/__init__.py': '',
    '.agents/hooks/lib/rules.py': '',
    '.agents/hooks/a.sh': 'cat "$(dirname "$0")/deny.conf"',
    '.agents/hooks/deny.conf': '',
    '.agents/hooks/b.sh': 'cat "${1#*=}"',
    '.agents/rules.json': '',
    'team rules.json': '',
  });
  const { folder, files } = await pack(box, 'gate');
  expect(files).toContain(join(folder, needed));
  install(box, folder);
  expect((await replaySample(box, 'Stop')).steps).toMatchObject([{ status: 'ok' }]);
});

test('a packed import takes the bridge, and still runs in the project', async () => {
  const { box } = await imported(
    {
      PreToolUse: [group('Bash', '$CLAUDE_PROJECT_DIR/.claude/guard.sh')],
      PostToolUse: [group('Bash', 'sh', { args: ['${CLAUDE_PROJECT_DIR}/.claude/guard.sh'] })],
    },
    { files: { '.claude/guard.sh': REFUSES } },
  );
  const alone = await pack(box, 'claude-01-guard');
  expect(alone.hooks).toEqual(['claude-01-guard']);
  rmSync(alone.folder, { recursive: true });
  const { folder, hooks } = await pack(box, 'claude-01-guard', 'claude-02-guard-2');
  expect(hooks.at(-1)).toBe('claude-feedback');
  install(box, folder);
  expect(await getFindings(box)).toEqual([]);
  expect((await runCommand(box, 'ls')).reason).toBe(`refused in ${box.workspace}`);
  expect((await replaySample(box, 'PostToolUse')).steps[0]!.details[1]!.text).toContain('refused');
});

test('a file that a packed script finds through the project is reported', async () => {
  const { box } = await imported(
    { Stop: [group(undefined, 'sh .claude/gate.sh')] },
    {
      files: {
        '.claude/gate.sh': '. "$CLAUDE_PROJECT_DIR/.claude/lib.sh"; . "$(dirname "$0")/common"',
        '.claude/lib.sh': '',
        '.claude/common': '',
      },
    },
  );
  const { folder, files, warnings } = await pack(box, 'claude-01-gate');
  expect(files).toContain(join(folder, 'project/.claude/common'));
  expect(warnings).toEqual([
    expect.stringMatching(/^gate\.sh refers to .*lib\.sh by its path in the project/),
  ]);
});

test.each([
  ['./gone.sh', "doesn't exist"],
  ['cd .. && npm test', 'workspacePaths'],
])('"%s" is not packed, since it could not work', async (command, message) => {
  const box = sandbox({ [WORKSPACE_HOOKS]: { gate: on('Stop', command) } });
  const before = snapshotFolder(box.base);
  await expect(pack(box, 'gate')).rejects.toThrow(message);
  expect(snapshotFolder(box.base)).toEqual(before);
});
