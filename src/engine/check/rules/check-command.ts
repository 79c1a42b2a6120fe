import { getMemo, type Context } from '../../model/context';
import type { Finding } from '../../model/finding';
import type { Handler, HookFile } from '../../model/hook';
import type { Variables } from '../../shell/model';
import { absolutePath } from './absolute-path';
import { bashSyntax } from './bash-syntax';
import { getRequiredPaths, type CommandRule } from './command-rule';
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

/** They apply to any system that gives a command to sh or cmd. */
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
  bashSyntax,
];

export interface CommandCheck {
  context: Context;
  /** Commands start in its `workingDirectory`. */
  file: HookFile;
  hook: string;
  handler: Handler;
  /** A sentence that says what the system does when this handler fails. */
  consequence: string;
  variables?: Variables;
}

export function checkCommand(check: CommandCheck, rules = COMMAND_RULES): Finding[] {
  const { context, file, hook, handler, consequence, variables = () => undefined } = check;
  // Remember only commands with no findings: the spans of findings change with each keystroke.
  const cleanCommands = getMemo<string>(context, 'commands without findings');
  if (cleanCommands.get(handler.command) === file.path) return [];
  const command = analyzeHandlerCommand(file, handler, variables, context);
  if (!command) return [];
  const requiredPaths = getRequiredPaths(command);
  const findings = applyRules(
    rules,
    { context, file, handler, command, requiredPaths, consequence },
    file,
    hook,
  );
  if (findings.length === 0) cleanCommands.set(handler.command, file.path);
  return findings;
}

/** A problem in a disabled or shadowed hook harms nothing for now. */
export function downgradeToHint(finding: Finding, state: string): Finding {
  if (finding.effect === 'file-dropped') return finding;
  const message = `${finding.message} The hook is ${state}, so this applies only once it runs.`;
  return { ...finding, severity: 'hint', message };
}
