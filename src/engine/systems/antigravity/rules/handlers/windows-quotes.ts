import { isAbsolute } from 'node:path/win32';
import { findSameFileInProject } from '../../../../check/rules/absolute-path';
import {
  createCommandEdit,
  getRelativePath,
  type CommandRule,
  type CommandRuleInput,
} from '../../../../check/rules/command-rule';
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
  *check(input) {
    const { context, handler, command, consequence } = input;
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
      span: command.toFileSpan(word.span),
      fixes: getUnquoteFixes(input, paths),
    };
  },
};

function getUnquoteFixes(input: CommandRuleInput, words: readonly ShellWord[]): Fix[] {
  const { workingDirectory } = input.file;
  const changes = words.flatMap((word) => {
    const written = word.source.replaceAll('"', '');
    const target = isAbsolute(written) ? findSameFileInProject(input, word) : null;
    const text =
      target && workingDirectory
        ? getRelativePath(target, workingDirectory).replaceAll('/', '\\')
        : written;
    return /\s/.test(text) ? [] : [{ text, edit: createCommandEdit(input, word.span, text) }];
  });
  if (changes.length === 0) return [];
  const title = `Change to ${changes.map(({ text }) => text).join(' ')}`;
  return [createQuickFix(title, ...changes.map(({ edit }) => edit))];
}
