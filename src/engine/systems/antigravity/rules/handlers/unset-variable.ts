import {
  createCommandEdit,
  getOwnerFolder,
  isAlwaysRun,
  getRelativePath,
  createFailureFinding,
  type CommandRule,
  type CommandRuleInput,
} from '../../../../check/rules/command-rule';
import { createQuickFix } from '../../../../check/rules/rule';
import type { Fix } from '../../../../model/finding';
import type { ShellWord, SimpleCommand } from '../../../../shell/model';
import { CONDITIONS } from '../../../../shell/programs';
import { getEnd } from '../../../../text/span';
import { BEHAVIOURS } from '../../facts/behaviours';
import { appliesTo } from '../../facts/fact';

type Variable = ShellWord['variables'][number];

/** Variables that people expect Antigravity to set. Users may export these themselves. */
const EXPECTED_NAMES = /^(ANTIGRAVITY|AGY)_(PLUGIN|PROJECT|WORKSPACE)_(ROOT|DIR|PATH)$/;

export const unsetVariable: CommandRule = {
  name: 'unset-variable',
  summary: 'A variable that Antigravity never sets',
  doc: "It covers other agents' variables such as `$CLAUDE_PROJECT_DIR`, and `$PLUGIN_ROOT` outside a plugin or before 1.5.3. A variable with a default, one that the command sets or tests, and any that could come from your own environment are left alone. The quick fix writes a relative path.",
  example: {
    command: 'sh "$CLAUDE_PROJECT_DIR/scripts/guard.sh"',
    files: { 'scripts/guard.sh': '' },
  },
  *check(input) {
    const isSuspect = ({ name, isUnset }: Variable): boolean =>
      isUnset ||
      (EXPECTED_NAMES.test(name) &&
        !input.context.env[name] &&
        !input.handler.command.includes(`${name}=`));
    for (const call of input.command.calls) {
      if (!isAlwaysRun(call) || CONDITIONS.has(call.words[0]?.value ?? '')) continue;
      for (const word of call.words) {
        const variable = word.variables.find(isSuspect);
        if (!variable) continue;
        const problem = `Antigravity doesn't set $${variable.name}${describeWhenUnset(variable, input)}. It is empty here.`;
        const fixes = getRelativePathFixes(input, call, variable);
        const suggestion = `Use ${fixes.length > 0 ? 'a relative path' : 'the value itself, or read it from stdin'}.`;
        const finding = createFailureFinding(input, call, variable, {
          problem,
          suggestion,
          isCertain: variable.isUnset,
        });
        // Only a path such as $NAME/x is sure to fail. The shell drops a word that is empty.
        const rest = input.handler.command.slice(getEnd(variable.span), getEnd(word.span));
        const startsAtRoot = /^["']*\//.test(rest) && variable.span.offset <= word.span.offset + 1;
        const isPath = startsAtRoot && call.uses.some((use) => use.word === word);
        yield isPath
          ? { ...finding, fixes }
          : { ...finding, severity: 'warning', effect: 'risk', message: problem, fixes };
      }
    }
  },
};

function describeWhenUnset({ name }: Variable, { context }: CommandRuleInput): string {
  if (!name.startsWith('PLUGIN_')) return '';
  const { pluginVariables } = BEHAVIOURS;
  return appliesTo(pluginVariables, context)
    ? ' outside a plugin'
    : ` before ${pluginVariables.since}`;
}

function getRelativePathFixes(
  input: CommandRuleInput,
  { folder }: SimpleCommand,
  { name, span }: Variable,
): Fix[] {
  const { workingDirectory, root } = input.file;
  const isProject =
    /PROJECT|workspace/i.test(name) && root !== null && input.file.discovery === 'read';
  const isPlugin = /PLUGIN_(ROOT|DIR|PATH)|extensionPath/.test(name);
  const target = isPlugin ? workingDirectory : isProject ? getOwnerFolder(input) : null;
  if (target === null || folder === null) return [];
  const relativePath = getRelativePath(target, folder);
  return [
    createQuickFix(
      `Replace $${name} with ${relativePath}`,
      createCommandEdit(input, span, relativePath),
    ),
  ];
}
