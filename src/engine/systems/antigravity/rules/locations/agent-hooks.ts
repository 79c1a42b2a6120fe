import { basename, dirname, isAbsolute, join, resolve } from 'node:path';
import { getRelativePath } from '../../../../check/rules/command-rule';
import { createQuickFix, replaceWith } from '../../../../check/rules/rule';
import type { PartialFinding } from '../../../../model/finding';
import { findClosest, quote } from '../../../../text/format';
import { formatPath, isFile, isFolder, isInside, listFolder } from '../../../../text/paths';
import type { ListedFile } from '../../discovery/agent-definition';
import { AGENT_FILE } from '../../facts/locations';
import type { FileRule, FileRuleInput } from '../rule';

export const agentHooks: FileRule = {
  name: 'agent-hooks',
  summary: "An entry under a custom agent's `hooks:` that leads to no hook file",
  doc: "The front matter of `agents/NAME/agent.md` lists hook files, by paths from the agent's folder. It covers a missing file, a `hooks:` that is not a list of paths, and front matter that is not valid YAML. A missing file is only a warning outside the project, or for `agents/NAME.md`, which Antigravity may not read.",
  example: { files: { '.agents/agents/reviewer/agent.md': '---\nhooks: [guard.json]\n---\n' } },
  *check(input) {
    const { agent } = input.file;
    if (!agent) return;
    if (agent.syntaxError) {
      yield {
        severity: 'warning',
        effect: 'never-runs',
        message: `The agent's front matter is not valid YAML. None of its hook files is read. ${agent.syntaxError.message}.`,
        suggestion: 'Fix it. A value that holds ": " needs quotes.',
        span: agent.syntaxError.span,
      };
    }
    for (const { value, span } of agent.invalidEntries) {
      const list = typeof value === 'string' ? JSON.stringify([value]) : null;
      yield {
        severity: 'warning',
        effect: 'never-runs',
        message: `An agent's "hooks" must be a list of paths to hook files. None of this agent's own hooks run.`,
        suggestion: list
          ? `Write hooks: ${list}.`
          : 'Move them into a hooks.json beside this file, and write hooks: [hooks.json].',
        span,
        fixes: list ? [createQuickFix('Put the path in a list', replaceWith(span, list))] : [],
      };
    }
    const paths = new Set(agent.hookFiles.map(({ path }) => path));
    for (const listed of agent.hookFiles) {
      if (!isFile(listed.path)) yield reportMissingFile(input, listed, paths);
    }
  },
};

function reportMissingFile(
  { file, context }: FileRuleInput,
  { entry, path, span }: ListedFile,
  listed: ReadonlySet<string>,
): PartialFinding {
  const [folder, owner] = [dirname(file.path), file.root ?? context.home];
  const isUnlisted = (name: string): boolean => !listed.has(join(dirname(path), name));
  const similar = findClosest(basename(path), listFolder(dirname(path)).filter(isUnlisted));
  const meant = [resolve(owner, entry), join(dirname(path), similar ?? '')].find(isFile);
  const replacement = meant && getRelativePath(meant, folder);
  const isRelative = !isAbsolute(entry) && !entry.startsWith('~');
  const isCertain = isRelative && isInside(path, owner) && basename(file.path) === AGENT_FILE;
  const origin = isRelative ? ` Paths start at ${formatPath(folder, context)}/.` : '';
  return {
    severity:
      isCertain && similar?.toLowerCase() !== basename(path).toLowerCase() ? 'error' : 'warning',
    effect: 'never-runs',
    message: `The hook file ${quote(entry)} ${isFolder(path) ? 'is a folder' : "doesn't exist"}. The agent runs without the hooks that it should hold.${origin}`,
    suggestion: replacement ? `Use ${quote(replacement)}.` : 'Create the file, or fix the path.',
    span,
    fixes: replacement
      ? [
          createQuickFix(
            `Change the path to ${replacement}`,
            replaceWith(span, JSON.stringify(replacement)),
          ),
        ]
      : [],
  };
}
