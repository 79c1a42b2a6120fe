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
import type { Fix, PartialFinding } from '../../../../model/finding';
import type { ShellWord, SimpleCommand, VariableUse } from '../../../../shell/model';
import { CONDITIONS } from '../../../../shell/programs';
import { quote } from '../../../../text/format';
import { getEnd } from '../../../../text/span';
import { BEHAVIOURS } from '../../facts/behaviours';
import { appliesTo } from '../../facts/fact';
import { findUnreachableScripts, type UnreachableScript } from './unreachable-script';

type Variable = ShellWord['variables'][number];

/** Variables that people expect Antigravity to set. Users may export these themselves. */
const EXPECTED_NAMES = /^(ANTIGRAVITY|AGY)_(PLUGIN|PROJECT|WORKSPACE)_(ROOT|DIR|PATH)$/;

export const unsetVariable: CommandRule = {
  name: 'unset-variable',
  summary: 'A variable that Antigravity never sets',
  doc: "It covers other agents' variables such as `$CLAUDE_PROJECT_DIR`, and `$PLUGIN_ROOT` outside a plugin or before 1.5.3. It also covers a script whose path starts with such a variable, or in a plugin with one that stands for the plugin's folder, even behind `if [ -f … ]`, where the hook silently does nothing. A variable with a default that isn't empty, one that the command sets, and any other that could come from your own environment are left alone. The quick fix writes a relative path, or `$PLUGIN_ROOT`.",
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
    const reported = new Set<string>();
    for (const call of input.command.calls) {
      if (!isAlwaysRun(call) || CONDITIONS.has(call.words[0]?.value ?? '')) continue;
      for (const word of call.words) {
        const variable = word.variables.find(isSuspect);
        if (!variable) continue;
        reported.add(variable.name);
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
    for (const script of findUnreachableScripts(input)) {
      if (!reported.has(script.variable.name)) yield reportUnreachableScript(input, script);
    }
  },
};

function reportUnreachableScript(
  input: CommandRuleInput,
  { call, variable, mentions, path }: UnreachableScript,
): PartialFinding {
  const { name } = variable;
  const isPluginRoot =
    !/PROJECT|workspace|CWD/i.test(name) &&
    typeof input.command.variables('PLUGIN_ROOT') === 'string';
  const edits = mentions.map((span) => createCommandEdit(input, span, 'PLUGIN_ROOT'));
  const finding = createFailureFinding(input, call, variable, {
    problem: `Antigravity doesn't set $${name}${describeWhenUnset(variable, input)}. The script's path becomes ${quote(path)}, which doesn't exist.`,
    suggestion: isPluginRoot
      ? "Use $PLUGIN_ROOT, which holds the plugin's folder."
      : 'Use a path relative to the folder where hooks run.',
    isCertain: false,
  });
  const fixes = [createQuickFix(`Replace $${name} with $PLUGIN_ROOT`, ...edits)];
  return isPluginRoot ? { ...finding, fixes } : finding;
}

function describeWhenUnset({ name }: VariableUse, { context }: CommandRuleInput): string {
  if (!/^PLUGIN_(ROOT|DATA)$/.test(name)) return '';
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
