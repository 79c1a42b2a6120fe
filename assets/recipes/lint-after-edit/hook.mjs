import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { dirname, extname, join, relative } from 'node:path';
import { explain } from '../parts/explain.mjs';
import { runHook } from '../parts/hook.mjs';
import { isInside } from '../parts/inside.mjs';
import { toFileKey } from '../parts/key.mjs';
import { runAndGetFailure } from '../parts/run.mjs';
import { getStandInCommand } from '../parts/stand-in.mjs';
import { ensureStateFolder } from '../parts/state.mjs';
import { getToolFile } from '../parts/tool-file.mjs';

// Options

/** Runs in the workspace root. {file} is the edited file, and {folder} the folder that holds it. */
const COMMAND = '';

/** Only files that end in one of these are linted. An empty list means every file. */
const EXTENSIONS = [];

/** Workspaces without this file are left alone. An empty name means every workspace. */
const PROJECT_FILE = '';

/** Keep this below the timeout in hooks.json. */
const SECONDS = 50;

/** How much of the linter's output the model gets for each file. */
const CHARACTERS = 4000;

// The hook

/** PostToolUse can't talk to the model, so findings wait in a file for the next PreInvocation. */
function lintAfterEdit(payload, event) {
  const pending = join(ensureStateFolder('lint-after-edit'), toFileKey(payload.conversationId));
  return event === 'PostToolUse' ? lint(payload, pending) : report(pending);
}

function isLintable(file, root) {
  if (!existsSync(file) || !existsSync(join(root, PROJECT_FILE))) return false;
  return EXTENSIONS.length === 0 || EXTENSIONS.includes(extname(file).toLowerCase());
}

async function lint(payload, pending) {
  const file = getToolFile(payload);
  if (payload.error || !file) return;
  const root = payload.workspacePaths?.find((folder) => isInside(file, folder));
  const standIn = getStandInCommand(payload);
  if (!root || !(standIn || isLintable(file, root))) return;

  // Paths are passed in variables, so that no file name is ever read as shell syntax.
  const command = COMMAND.replace(/(["']?)\{(file|folder)\}\1/g, (_, quote, name) =>
    process.platform === 'win32' ? `"%EDITED_${name}%"` : `"$EDITED_${name}"`,
  );
  const env = { EDITED_file: file, EDITED_folder: dirname(file) };
  const failure = await runAndGetFailure(standIn ?? command, {
    cwd: root,
    env,
    seconds: SECONDS,
    characters: CHARACTERS,
  });
  explain(`The linter ${failure === null ? 'passed' : 'failed on'} ${relative(root, file)}.`);
  const note = join(pending, toFileKey(file));
  if (failure === null) return rmSync(note, { force: true });
  ensureStateFolder('lint-after-edit', toFileKey(payload.conversationId));
  writeFileSync(note, `${relative(root, file)}:\n${failure}`, { mode: 0o600 });
  explain(`The model is told before its next call:\n${failure}`);
}

function report(pending) {
  if (!existsSync(pending)) return;
  const findings = readdirSync(pending).map((name) => readFileSync(join(pending, name), 'utf8'));
  rmSync(pending, { recursive: true });
  if (findings.length === 0) return;
  const lead = 'The linter failed on files that you edited. Fix what it reports.';
  return { injectSteps: [{ userMessage: [lead, ...findings.sort()].join('\n\n') }] };
}

await runHook(lintAfterEdit);
