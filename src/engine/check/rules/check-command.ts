import { getMemo, type Context } from '../../model/context';
import type { Finding } from '../../model/finding';
import type { Handler, HookFile } from '../../model/hook';
import type { Variables } from '../../shell/model';
import { absolutePath } from './absolute-path';
import { needsOf, type CommandRule } from './command-subject';
import { analyzeHandlerCommand } from './handler-command';
import { noShebang } from './no-shebang';
import { notExecutable } from './not-executable';
import { programNotFound } from './program-not-found';
import { applyRules } from './rule';
import { scriptCrlf } from './script-crlf';
import { scriptMissing } from './script-missing';
import { scriptPath } from './script-path';
import { shellSyntax } from './shell-syntax';
import { windowsCommand } from './windows-command';

/** They hold under any host that gives a command to sh or cmd. */
export const COMMAND_RULES: readonly CommandRule[] = [
  scriptPath,
  scriptMissing,
  notExecutable,
  noShebang,
  scriptCrlf,
  programNotFound,
  absolutePath,
  windowsCommand,
  shellSyntax,
];

export interface CommandCheck {
  context: Context;
  /** Commands start in its `workingDirectory`. */
  file: HookFile;
  hook: string;
  handler: Handler;
  /** A sentence in the host's own terms: what follows when this handler fails. */
  consequence: string;
  variables?: Variables;
}

export function checkCommand(check: CommandCheck, rules = COMMAND_RULES): Finding[] {
  const { context, file, hook, handler, consequence, variables = () => undefined } = check;
  // Only a command with a fault needs judging again, since its findings move with the text.
  const sound = getMemo<string>(context, 'sound command');
  if (sound.get(handler.command) === file.path) return [];
  const command = analyzeHandlerCommand(file, handler, variables, context);
  if (!command) return [];
  const needs = needsOf(command);
  const faults = applyRules(
    rules,
    { context, file, handler, command, needs, consequence },
    file,
    hook,
  );
  if (faults.length === 0) sound.set(handler.command, file.path);
  return faults;
}

/** A fault in a hook that is switched off or shadowed harms nothing for now. */
export function downgradeToHint(fault: Finding, state: string): Finding {
  if (fault.effect === 'file-dropped') return fault;
  const message = `This hook is ${state}, but once it runs: ${fault.message}`;
  return { ...fault, severity: 'hint', message };
}
