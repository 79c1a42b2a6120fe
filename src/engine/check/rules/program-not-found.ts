import { delimiter, join, resolve } from 'node:path';
import type { PartialFinding } from '../../model/finding';
import { memoize } from '../../model/context';
import type { ShellWord, SimpleCommand } from '../../shell/model';
import { quote } from '../../text/format';
import { formatPath, isFile } from '../../text/paths';
import {
  commandEdit,
  homeOf,
  isUnavoidable,
  routeTo,
  stoppage,
  type CommandRule,
  type CommandSubject,
} from './command-subject';
import { createQuickFix } from './rule';
import { getScriptHead } from './script-file';
import { isForWindows } from './windows-command';

const OTHER_NAMES: Record<string, string> = { python: 'python3', nodejs: 'node' };
const CAVEAT = "The agent's PATH may differ from Hookbench's.";

export const programNotFound: CommandRule = {
  name: 'program-not-found',
  summary: 'A program or interpreter that is not on PATH',
  doc: "Always a warning, since the agent's PATH may differ from Hookbench's. It covers the interpreter on a script's `#!` line, and a script that is named with no `./`. It is not checked for another `--platform` than this machine's, nor when the command sets PATH, tests for the program, or has a fallback.",
  example: { command: 'guard.sh', files: { '.agents/guard.sh': '#!/bin/sh\n' } },
  *check(subject) {
    const { context, command } = subject;
    if (context.platform !== process.platform || context.platform === 'win32') return;
    const isAbsent = ({ program }: SimpleCommand): boolean =>
      program !== null && !isForWindows(program) && !isOnPath(program.value ?? '', subject);
    for (const call of command.calls) {
      const isFirst = call.alternatives[0] === call;
      if (!call.program || call.impact !== 'decisive' || !isFirst) continue;
      if (call.alternatives.every(isAbsent)) yield absentProgram(subject, call, call.program);
    }
    yield* absentInterpreters(subject);
  },
};

function isOnPath(name: string, { context }: CommandSubject): boolean {
  return memoize(context, 'program', name, () => {
    if (name.includes('/')) return isFile(name);
    const folders = context.env.PATH?.split(delimiter) ?? ['/usr/bin', '/bin'];
    return folders.some((folder) => isFile(join(folder, name)));
  });
}

function absentProgram(
  subject: CommandSubject,
  call: SimpleCommand,
  program: ShellWord,
): PartialFinding {
  const name = program.value ?? '';
  const meant = scriptNamed(name, subject, call) ?? otherName(name, subject);
  return {
    ...stoppage(subject, call, program, {
      problem: `${quote(name)} is not on PATH.`,
      suggestion: meant ? `Use ${quote(meant)}.` : `Install it, or give its full path. ${CAVEAT}`,
      isSure: false,
    }),
    fixes:
      meant && program.source === name
        ? [createQuickFix(`Change to ${meant}`, commandEdit(subject, program.span, meant))]
        : [],
  };
}

function scriptNamed(
  name: string,
  subject: CommandSubject,
  { folder }: SimpleCommand,
): string | null {
  if (folder === null) return null;
  if (isFile(resolve(folder, name))) return `./${name}`;
  const atRoot = resolve(homeOf(subject) ?? folder, name);
  return isFile(atRoot) ? routeTo(atRoot, folder) : null;
}

function otherName(name: string, subject: CommandSubject): string | null {
  const other = Object.hasOwn(OTHER_NAMES, name) ? OTHER_NAMES[name] : undefined;
  return other !== undefined && isOnPath(other, subject) ? other : null;
}

function* absentInterpreters(subject: CommandSubject): Generator<PartialFinding> {
  if (/\bPATH=/.test(subject.handler.command)) return;
  for (const { call, use } of subject.needs) {
    if (use.kind !== 'run' || use.path === null || !isUnavoidable(call)) continue;
    const name = /^#!\s*(?:\S*\/env\s+(?:-S\s+)?)?([^\s=-][^\s=]*)(?=\s|$)/.exec(
      getScriptHead(use.path, subject.context),
    )?.[1];
    if (name === undefined || isOnPath(name, subject)) continue;
    yield stoppage(subject, call, use.word, {
      problem: `${quote(name)}, on the #! line of ${quote(formatPath(use.path, subject.context))}, was not found.`,
      suggestion: `Install it, or change that line. ${CAVEAT}`,
      isSure: false,
    });
  }
}
