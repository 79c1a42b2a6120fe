import { delimiter, join, resolve } from 'node:path';
import type { PartialFinding } from '../../model/finding';
import { memoize } from '../../model/context';
import type { ShellWord, SimpleCommand } from '../../shell/model';
import { quote } from '../../text/format';
import { formatPath, isFile } from '../../text/paths';
import {
  createCommandEdit,
  getOwnerFolder,
  isAlwaysRun,
  getRelativePath,
  createFailureFinding,
  type CommandRule,
  type CommandRuleInput,
} from './command-rule';
import { createQuickFix } from './rule';
import { getScriptHead } from './script-file';
import { isForWindows } from './windows-command';

const ALTERNATIVE_NAMES: Record<string, string> = { python: 'python3', nodejs: 'node' };
const CAVEAT = "The agent's PATH may differ from Hookbench's.";

export const programNotFound: CommandRule = {
  name: 'program-not-found',
  summary: 'A program or interpreter that is not on PATH',
  doc: "Always a warning, since the agent's PATH may differ from Hookbench's. It covers the interpreter on a script's `#!` line, and a script that is named with no `./`. It is not checked for another `--platform` than this machine's, nor when the command sets PATH, tests for the program, or has a fallback.",
  example: { command: 'guard.sh', files: { '.agents/guard.sh': '#!/bin/sh\n' } },
  *check(input) {
    const { context, command } = input;
    if (context.platform !== process.platform || context.platform === 'win32') return;
    const isMissing = ({ program }: SimpleCommand): boolean =>
      program !== null && !isForWindows(program) && !isOnPath(program.value ?? '', input);
    for (const call of command.calls) {
      const isFirst = call.alternatives[0] === call;
      if (!call.program || call.impact !== 'decisive' || !isFirst) continue;
      if (call.alternatives.every(isMissing)) yield reportMissingProgram(input, call, call.program);
    }
    yield* checkInterpreters(input);
  },
};

function isOnPath(name: string, { context }: CommandRuleInput): boolean {
  return memoize(context, 'program', name, () => {
    if (name.includes('/')) return isFile(name);
    const folders = context.env.PATH?.split(delimiter) ?? ['/usr/bin', '/bin'];
    return folders.some((folder) => isFile(join(folder, name)));
  });
}

function reportMissingProgram(
  input: CommandRuleInput,
  call: SimpleCommand,
  program: ShellWord,
): PartialFinding {
  const name = program.value ?? '';
  const suggested = findScriptByName(name, input, call) ?? findAlternativeName(name, input);
  return {
    ...createFailureFinding(input, call, program, {
      problem: `${quote(name)} is not on PATH.`,
      suggestion: suggested
        ? `Use ${quote(suggested)}.`
        : `Install it, or give its full path. ${CAVEAT}`,
      isCertain: false,
    }),
    fixes:
      suggested && program.source === name
        ? [
            createQuickFix(
              `Change to ${suggested}`,
              createCommandEdit(input, program.span, suggested),
            ),
          ]
        : [],
  };
}

function findScriptByName(
  name: string,
  input: CommandRuleInput,
  { folder }: SimpleCommand,
): string | null {
  if (folder === null) return null;
  if (isFile(resolve(folder, name))) return `./${name}`;
  const atRoot = resolve(getOwnerFolder(input) ?? folder, name);
  return isFile(atRoot) ? getRelativePath(atRoot, folder) : null;
}

function findAlternativeName(name: string, input: CommandRuleInput): string | null {
  const other = Object.hasOwn(ALTERNATIVE_NAMES, name) ? ALTERNATIVE_NAMES[name] : undefined;
  return other !== undefined && isOnPath(other, input) ? other : null;
}

function* checkInterpreters(input: CommandRuleInput): Generator<PartialFinding> {
  if (/\bPATH=/.test(input.handler.command)) return;
  for (const { call, use } of input.requiredPaths) {
    if (use.kind !== 'run' || use.path === null || !isAlwaysRun(call)) continue;
    const name = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?([^\s=-][^\s=]*)(?=\s|$)/.exec(
      getScriptHead(use.path, input.context),
    )?.[1];
    if (name === undefined || isOnPath(name, input)) continue;
    yield createFailureFinding(input, call, use.word, {
      problem: `${quote(name)}, on the #! line of ${quote(formatPath(use.path, input.context))}, was not found.`,
      suggestion: `Install it, or change that line. ${CAVEAT}`,
      isCertain: false,
    });
  }
}
