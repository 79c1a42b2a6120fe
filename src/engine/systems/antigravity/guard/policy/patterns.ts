// Finds patterns that are written in another syntax than the guard's, and so match nothing.
import { join } from 'node:path';
import type { CommandRule } from '../../../../../runtime/guard/model';
import type { PartialFinding } from '../../../../model/finding';
import { tryStat } from '../../../../text/paths';
import { locateRules, RULE_LISTS, type PolicyInput } from './input';

interface Mistake {
  /** It is tried on the pattern without its quoted or escaped text. */
  sign: RegExp;
  fault: string;
  suggestion: string;
}

const COMMAND_MISTAKES: readonly Mistake[] = [
  {
    sign: /^[A-Z]\w*\(.*\)$/,
    fault: "This is another agent's syntax for a permission.",
    suggestion: 'Write the program and its words, such as "git push".',
  },
  {
    sign: /^\^|\S\$$|\\[sSbdw]([\s+*]|$)|\([^()\s]*\|[^()\s]*\)/,
    fault: 'This looks like a regular expression.',
    suggestion:
      'Write the program and its words. A word may have * and ?, or alternatives joined by |.',
  },
  {
    sign: /(^|\s)\||\|(\s|$)/,
    fault: 'A | beside a space is neither a pipe nor a choice.',
    suggestion: 'A rule is about one command. For alternatives, write "npm|pnpm" with no space.',
  },
  {
    sign: /&&|^(?!find\s).*;(\s|$)|\s(&|\d?>>?\S*|<\S*)(\s|$)/,
    fault: "A command's words never include a shell operator.",
    suggestion:
      'Write a rule for each command, and one in "files" for the target of a redirection.',
  },
  {
    sign: /^\w+=/,
    fault: 'The pattern starts with a variable, not a program.',
    suggestion: 'Leave out the assignment.',
  },
  {
    sign: /^-/,
    fault: 'The pattern starts with an option, not a program.',
    suggestion: 'Put the program first, or * for any.',
  },
  {
    sign: /\$[A-Za-z_{(]/,
    fault: 'A variable in a pattern is not expanded.',
    suggestion: 'Write its value, ~ for the home folder, or * for any word.',
  },
  {
    sign: /\{[^{}\s]*,[^{}\s]*\}|\[\w-\w\]/,
    fault: "A command's pattern takes braces and brackets literally.",
    suggestion: 'Use * and ?, or alternatives joined by |.',
  },
];

/** These programs do nothing without an operand, so the user must have meant any operand. */
const BARE_EXCEPTION: Mistake = {
  sign: /^(git|gh|rm|sudo|docker|kubectl|helm|terraform|aws|gcloud|az|npm)(\s+-\S+)*$/,
  fault: 'This exception covers only a command with no operand.',
  suggestion: 'Add the operands that it is for, or * for any.',
};

const FILE_MISTAKES: readonly Mistake[] = [
  {
    sign: /^!(?!\()/,
    fault: "A leading ! doesn't make an exception.",
    suggestion: 'Put a rule with the decision "allow" above the wider rule.',
  },
  {
    sign: /\$[A-Z{]|%[A-Z_]+%/,
    fault: "A variable in a file's pattern is not expanded.",
    suggestion: 'Start from the workspace, or from ~/ for the home folder.',
  },
  {
    sign: /^\^|\$$|^\.\*\\/,
    fault: 'This looks like a regular expression.',
    suggestion: 'Write a glob, such as "**/*.pem".',
  },
  {
    sign: /^(?![a-z]:).*\\\w/i,
    fault: "A backslash doesn't separate folders here.",
    suggestion: 'Use /, on Windows too.',
  },
  {
    sign: /^[^(]*\||^\*\S*,? \*/,
    fault: "A file's pattern is one glob, not a list.",
    suggestion: 'Write alternatives in braces, such as "*.{pem,key}".',
  },
  {
    sign: /^\.\.\//,
    fault: "A relative pattern can't leave the workspace.",
    suggestion: 'Start it with / or ~/.',
  },
];

export function* checkPatterns(input: PolicyInput): Generator<PartialFinding> {
  for (const list of RULE_LISTS) {
    for (const { rule, matchNode } of locateRules(input, list)) {
      const mistake =
        list === 'commands' ? findCommandMistake(rule) : findFileMistake(rule.match.trim(), input);
      if (!mistake) continue;
      yield {
        severity: 'warning',
        effect: 'risk',
        message: `${mistake.fault} The rule won't match what it seems to.`,
        suggestion: mistake.suggestion,
        span: matchNode,
      };
    }
  }
}

function findCommandMistake({ match, decision }: CommandRule): Mistake | undefined {
  const unquoted = match.trim().replace(/"[^"]*"|'[^']*'/g, 'x');
  const mistakes = [...COMMAND_MISTAKES, ...(decision === 'allow' ? [BARE_EXCEPTION] : [])];
  return mistakes.find(({ sign }) => sign.test(unquoted));
}

function findFileMistake(
  pattern: string,
  { readers }: PolicyInput,
): Omit<Mistake, 'sign'> | undefined {
  const unescaped = pattern.replace(/\\[*?[\]{}()!+@|$^]/g, 'x');
  const mistake = FILE_MISTAKES.find(({ sign }) => sign.test(unescaped));
  const top = /^\/([^/*?[{]+)(\/|$)/.exec(pattern)?.[1];
  const project = readers[0]?.file.root;
  // In .gitignore, a leading slash stands for the project's folder.
  if (mistake || !top || !project || tryStat(`/${top}`) || !tryStat(join(project, top)))
    return mistake;
  return {
    fault: 'A leading / is the root of the disk, not of the workspace.',
    suggestion: 'Start the pattern with ./ instead.',
  };
}
