import { isAbsolute } from 'node:path/win32';
import { counterpartInProject } from '../../../../check/rules/absolute-path';
import {
  commandEdit,
  routeTo,
  type CommandRule,
  type CommandSubject,
} from '../../../../check/rules/command-subject';
import { createQuickFix } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import { splitCmdWords } from '../../../../shell/cmd';
import type { ShellWord } from '../../../../shell/model';
import { BEHAVIOURS } from '../../facts/behaviours';
import { appliesTo } from '../../facts/fact';

const { windowsQuotesEscaped } = BEHAVIOURS;

export const windowsQuotes: CommandRule = {
  name: 'windows-quotes',
  summary: 'Double quotes in a command, on Windows before 1.5.8',
  doc: 'Those versions pass every `"` to cmd as `\\"`. Around a program or its script that is an error; elsewhere it is a warning. It is reported only under `--platform win32` with such an `--agy`. The quick fix writes an unquoted relative path, when one has no space in it.',
  example: {
    command: 'node "C:\\my app\\.agents\\guard.js"',
    files: { '.agents/guard.js': '' },
    platform: 'win32',
    agyVersion: '1.5.7',
  },
  *check(subject) {
    const { context, handler, command, consequence } = subject;
    if (context.platform !== 'win32' || !appliesTo(windowsQuotesEscaped, context)) return;
    const isQuoted = ({ source }: ShellWord): boolean => source.includes('"');
    const paths = command.calls
      .flatMap(({ uses }) => uses.map(({ word }) => word))
      .filter(isQuoted);
    const word = paths[0] ?? splitCmdWords(handler.command).find(isQuoted);
    if (!word) return;
    const isPath = paths.length > 0;
    const result = isPath
      ? `This path won't be found. ${consequence}`
      : 'The program will get the wrong arguments.';
    const advice = isPath
      ? 'Use a relative path with no spaces or quotes'
      : 'Move the command into a script';
    yield {
      severity: isPath ? 'error' : 'warning',
      effect: isPath ? 'fails' : 'risk',
      message: `Double quotes break this command on Windows before Antigravity ${windowsQuotesEscaped.before}. Each " is passed as \\". ${result}`,
      suggestion: `${advice}, or update Antigravity.`,
      span: command.inFile(word.span),
      fixes: unquoting(subject, paths),
    };
  },
};

function unquoting(subject: CommandSubject, words: readonly ShellWord[]): Fix[] {
  const { workingDirectory } = subject.file;
  const changes = words.flatMap((word) => {
    const written = word.source.replaceAll('"', '');
    const target = isAbsolute(written) ? counterpartInProject(subject, word) : null;
    const text =
      target && workingDirectory
        ? routeTo(target, workingDirectory).replaceAll('/', '\\')
        : written;
    return /\s/.test(text) ? [] : [{ text, edit: commandEdit(subject, word.span, text) }];
  });
  if (changes.length === 0) return [];
  const title = `Change to ${changes.map(({ text }) => text).join(' ')}`;
  return [createQuickFix(title, ...changes.map(({ edit }) => edit))];
}
