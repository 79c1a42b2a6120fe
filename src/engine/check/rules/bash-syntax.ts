import { basename, delimiter, join } from 'node:path';
import { memoize, type Context } from '../../model/context';
import type { Fix, PartialFinding } from '../../model/finding';
import { findBashSyntax, isMissingOnMacOs, type BashSyntax } from '../../shell/bash-syntax';
import type { PathUse, ShellWord } from '../../shell/model';
import { isShell, resolveLaunch } from '../../shell/programs';
import { InputError } from '../../text/errors';
import { quote } from '../../text/format';
import { formatPath, isFile, resolveRealPath, tryStat } from '../../text/paths';
import { readSource } from '../../text/source-file';
import { createPositionFinder, getEnd } from '../../text/span';
import {
  createCommandEdit,
  quotePath,
  type CommandRule,
  type CommandRuleInput,
  type RequiredPath,
} from './command-rule';
import { createQuickFix } from './rule';
import { BOM, getScriptHead, getShebang, guessInterpreter } from './script-file';

/** A longer script would take seconds to parse. */
const MAX_SCRIPT_LENGTH = 100_000;
const SH = /(^|\/)(sh|dash)$/;
const SH_SHEBANG = /^#! ?(\S*\/env +|\S*\/)(sh|dash)\s/;

export const bashSyntax: CommandRule = {
  name: 'bash-syntax',
  summary: 'Bash syntax in a command or script that sh runs',
  doc: "A command runs under `sh`, and so does a script with no `#!` line, with `#!/bin/sh`, or started as `sh script`. On Debian and Ubuntu that is dash, which lacks `[[`, `source`, `<<<`, `&>`, arrays and more. There an `if [[ … ]]` is just false, so a guard passes every call. Where `sh` is bash, as on macOS and Fedora, it is a hint, given only for a project's hooks. Quoted text, `bash -c`, and a script that tests `$BASH_VERSION` or restarts itself are left alone, and a script of over 100,000 bytes is named as not checked. The quick fix has bash run it.",
  example: {
    command: './guard.sh',
    files: { '.agents/guard.sh': 'if [[ "$(cat)" == *"rm -rf"* ]]; then exit 1; fi\n' },
    executable: ['.agents/guard.sh'],
  },
  *check(input) {
    if (input.context.platform === 'win32') return;
    if (!input.isRunByBash) yield* checkCommandLine(input);
    const forBash = getOtherShellTexts(input);
    for (const required of input.requiredPaths) {
      const { span } = required.use.word;
      const isInBash = forBash.some(
        (text) => text.span.offset < span.offset && span.offset < getEnd(text.span),
      );
      yield* checkScript(input, required, isInBash || input.isRunByBash === true);
    }
  },
};

function* checkCommandLine(input: CommandRuleInput): Generator<PartialFinding> {
  const { command } = input.handler;
  const verdict = judge(findBashSyntax(command), input);
  if (!verdict) return;
  const { found, severity, consequence } = verdict;
  const whole = { offset: 0, length: command.length };
  const wrapped = `bash -c ${quotePath(command, "'", false)}`;
  const isWrappable = !/\b(da)?sh +-\w*c /.test(command);
  yield {
    severity,
    effect: 'risk',
    message: `This command runs under sh, but ${quote(found.name)} needs bash. ${consequence}`,
    suggestion: 'Run it with bash -c, or move it into a bash script.',
    span: input.command.toFileSpan(found.span),
    fixes: isWrappable
      ? [createQuickFix('Run the command with bash', createCommandEdit(input, whole, wrapped))]
      : [],
  };
}

function* checkScript(
  input: CommandRuleInput,
  required: RequiredPath,
  isInBash: boolean,
): Generator<PartialFinding> {
  const { context } = input;
  const { path, exists, word } = required.use;
  const cause = exists && path !== null && explainWhySh(input, required, path, isInBash);
  if (!cause) return;
  const { text, all } = memoize(context, 'bash syntax', path, () => readBashSyntax(path));
  const verdict = judge(all, input);
  if (!verdict) return;
  const { found, severity, consequence } = verdict;
  const { line } = createPositionFinder(text)(found.span.offset);
  yield {
    severity,
    effect: 'risk',
    message: `${quote(basename(path))} uses ${quote(found.name)} on line ${line}, which needs bash. ${cause.reason} ${consequence}`,
    suggestion: cause.suggestion,
    span: input.command.toFileSpan(word.span),
    fixes: cause.fixes,
  };
}

/** Why sh is what reads a script, and how to change that. Null if another program reads it. */
function explainWhySh(
  input: CommandRuleInput,
  { call, use }: RequiredPath,
  path: string,
  isInBash: boolean,
): { reason: string; suggestion: string; fixes: Fix[] } | null {
  const runWithBash = ({ span }: ShellWord, content: string): Fix[] => [
    createQuickFix('Run the script with bash', createCommandEdit(input, span, content)),
  ];
  if (use.kind === 'read') {
    if (!SH.test(use.interpreter ?? '')) return null;
    const shell = call.words.find(({ value }) => SH.test(value ?? ''));
    if (shell) {
      const reason = 'The command gives it to sh, whatever its #! line says.';
      return { reason, suggestion: 'Run it with bash.', fixes: runWithBash(shell, 'bash') };
    }
    const suggestion = 'Run the command with bash -c.';
    return isInBash ? null : { reason: 'The command reads it into sh.', suggestion, fixes: [] };
  }
  const head = use.kind === 'run' ? getScriptHead(path, input.context) : '';
  const shebang = getShebang('bash');
  const suggestion = `Start it with ${quote(shebang.trim())}.`;
  if (SH_SHEBANG.test(head)) {
    const fixes = runWithBash(use.word, `bash ${use.word.source}`);
    return { reason: 'Its #! line names sh.', suggestion, fixes };
  }
  const isShellText = head !== '' && isShell(guessInterpreter(path) ?? 'sh');
  if (!isShellText || head.startsWith('#!') || isInBash) return null;
  const name = formatPath(path, input.context);
  if (head.startsWith(`${BOM}#!`)) {
    const title = `Remove the byte order mark from ${name}`;
    return {
      reason: 'A byte order mark hides its #! line, so sh runs it.',
      suggestion: 'Save it without the mark.',
      fixes: [{ ...createQuickFix(title), actions: [{ kind: 'save-as-utf8', path }] }],
    };
  }
  const title = `Add ${shebang.trim()} to ${name}`;
  return {
    reason: "It doesn't start with a #! line, so sh runs it.",
    suggestion,
    fixes: [{ ...createQuickFix(title), actions: [{ kind: 'prepend', path, text: shebang }] }],
  };
}

/** The arguments of `bash -c` and the like. That shell also runs the scripts with no #! line. */
function getOtherShellTexts({ command }: CommandRuleInput): ShellWord[] {
  return command.calls.flatMap(({ words }) => {
    const { inline, programs } = resolveLaunch(words);
    return inline && !SH.test(programs.at(-1)?.value ?? '') ? inline : [];
  });
}

function isLong(path: string): boolean {
  return (tryStat(path)?.size ?? 0) > MAX_SCRIPT_LENGTH;
}

/** Whether sh runs a script that this rule passes over for its length. */
export function isTooLongToSearch({ kind, path, interpreter }: PathUse, context: Context): boolean {
  if (path === null || kind === 'enter' || !isLong(path)) return false;
  if (kind === 'read') return SH.test(interpreter ?? '');
  const head = getScriptHead(path, context);
  if (head.startsWith('#!')) return SH_SHEBANG.test(head);
  return head !== '' && isShell(guessInterpreter(path) ?? 'sh');
}

function readBashSyntax(path: string): { text: string; all: BashSyntax[] } {
  try {
    if (isLong(path)) return { text: '', all: [] };
    // Carriage returns have a rule of their own, and would keep the script from parsing.
    const text = readSource(path).text.replaceAll('\r\n', '\n');
    return { text, all: findBashSyntax(text) };
  } catch (error) {
    if (error instanceof InputError) return { text: '', all: [] };
    throw error;
  }
}

/** The construct to report, and how much it matters with this machine's sh. */
function judge(
  all: readonly BashSyntax[],
  { context, file }: CommandRuleInput,
): { found: BashSyntax; severity: 'warning' | 'hint'; consequence: string } | null {
  const [first] = all;
  if (!first) return null;
  const failing =
    context.platform === 'darwin' ? all.find(isMissingOnMacOs) : isShBash(context) ? null : first;
  if (failing) {
    const consequence = 'That step fails or does something else, so a guard may pass every call.';
    return { found: failing, severity: 'warning', consequence };
  }
  const consequence = 'It works where sh is bash, as it is here, but not on Debian or Ubuntu.';
  return file.scope === 'global' ? null : { found: first, severity: 'hint', consequence };
}

function isShBash(context: Context): boolean {
  return memoize(context, 'sh is bash', '', () => {
    const folders = context.env.PATH?.split(delimiter) ?? [];
    const sh = folders.map((folder) => join(folder, 'sh')).find(isFile);
    return sh !== undefined && basename(resolveRealPath(sh)) === 'bash';
  });
}
