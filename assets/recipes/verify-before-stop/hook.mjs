import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { explain } from '../parts/explain.mjs';
import { runHook } from '../parts/hook.mjs';
import { runAndGetFailure } from '../parts/run.mjs';
import { getStandInCommand } from '../parts/stand-in.mjs';

// Options

/** Runs in the workspace root. The agent may stop once it exits with status 0. */
const COMMAND = '';

/** Workspaces without this file are left alone. An empty name means every workspace. */
const PROJECT_FILE = '';

/** How many times in a row the agent is sent back to work. */
const MAX_ATTEMPTS = 3;

/** Keep this below the timeout in hooks.json. */
const SECONDS = 280;

/** How much of the end of the output the model gets. */
const CHARACTERS = 4000;

// The hook

async function verify(payload) {
  const { executionNum = 0, terminationReason, error, workspacePaths } = payload;
  const standIn = getStandInCommand(payload);
  // More work would not help a turn that failed, was cancelled, or was ended by a limit or a hook.
  const wasCutShort = error || /ERROR|CANCEL|MAX_|HOOK/i.test(terminationReason);
  // Tests that replay the project's hooks would otherwise run this hook recursively.
  const isInsideTests = !standIn && process.env.VERIFY_BEFORE_STOP === 'running';
  if (wasCutShort || isInsideTests || executionNum >= MAX_ATTEMPTS) return;
  const cwd = workspacePaths?.find((root) => standIn || existsSync(join(root, PROJECT_FILE)));
  if (!cwd) return;

  const env = { VERIFY_BEFORE_STOP: 'running' };
  const command = standIn ?? COMMAND;
  const failure = await runAndGetFailure(command, {
    cwd,
    env,
    seconds: SECONDS,
    characters: CHARACTERS,
  });
  if (failure === null) return explain(`\`${command}\` passes, so the agent may stop.`);
  const lead = `\`${command}\` fails. Fix the cause before you finish`;
  const reason = `${lead} (attempt ${executionNum + 1} of ${MAX_ATTEMPTS}).\n\n${failure}`;
  return { decision: 'continue', reason };
}

await runHook(verify);
