import { readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'vitest';
import { checkFile, type JsonObject, type Trace } from '../../../src/engine/index';
import {
  applyImport,
  planImport,
  type ImportRequest,
} from '../../../src/engine/systems/antigravity/index';
import { replaySample } from '../../support/hooks';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';

export const CLAUDE = '.claude/settings.json';
export const GEMINI = '.gemini/settings.json';
export const CODEX = '.codex/hooks.json';

/** A group with one handler, as all three agents write it. */
export function group(matcher: string | undefined, command: string, more: object = {}) {
  return { matcher, hooks: [{ type: 'command', command, ...more }] };
}

/** A script whose body has the agent's input as `input`, and answers with `say`. */
export function script(body: string) {
  return `#!/usr/bin/env node
const input = JSON.parse(require('node:fs').readFileSync(0, 'utf8'));
const say = (reply) => console.log(JSON.stringify(reply));
${body}\n`;
}

export async function getFindings(box: Sandbox, workspace = box.workspace) {
  const set = await box.load({ workspaces: [workspace] });
  return set.files.flatMap((file) => checkFile(file, set).findings);
}

/** Every import must pass `check`. */
export async function runImport(box: Sandbox, name: string, more: Partial<ImportRequest> = {}) {
  const plan = await planImport({ path: box.path(name), ...more }, box.context());
  await applyImport(plan);
  expect((await getFindings(box)).filter(({ severity }) => severity === 'error')).toEqual([]);
  return plan;
}

export async function imported(hooks: object, { source = CLAUDE, files = {} as Files } = {}) {
  const box = sandbox({ [source]: { hooks }, ...files });
  return { box, plan: await runImport(box, source) };
}

export function moveWorkspace(box: Sandbox) {
  const moved = join(box.base, "a teammate's clone");
  renameSync(box.workspace, moved);
  return moved;
}

export function callTool(
  box: Sandbox,
  tool: string,
  args: JsonObject = {},
  workspace = box.workspace,
) {
  return replaySample(box, 'PreToolUse', {
    tool,
    payload: { toolCall: { args } },
    workspaces: [workspace],
  });
}

export function runCommand(box: Sandbox, CommandLine: string, workspace = box.workspace) {
  return callTool(box, 'run_command', { CommandLine }, workspace);
}

/** The inputs that the bridged scripts were sent, in order. */
export function getSentInputs({ steps }: Trace) {
  return steps
    .flatMap(({ details }) => details.filter(({ title }) => title === 'sent'))
    .map(({ text }) => JSON.parse(text));
}

export function snapshotFolder(folder: string) {
  const entries = readdirSync(folder, { recursive: true, withFileTypes: true });
  return Object.fromEntries(
    entries.map((entry) => {
      const path = join(entry.parentPath, entry.name);
      return [path, entry.isFile() ? readFileSync(path, 'latin1') : null];
    }),
  );
}
