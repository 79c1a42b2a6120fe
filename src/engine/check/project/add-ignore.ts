// "Ignore for this hook" and "Ignore this rule": adds an entry to the project file.
import type { Context } from '../../model/context';
import type { EditText } from '../../model/workspace-edit';
import { InputError } from '../../text/errors';
import { quote } from '../../text/format';
import { parseJsonDocument, type JsonNode } from '../../text/json-document';
import { insertRecord } from '../../text/json-edits';
import { formatPath } from '../../text/paths';
import { createPositionFinder, type TextEdit } from '../../text/span';
import {
  getProjectFilePath,
  getProjectFiles,
  getProjectRoots,
  loadProjectFile,
  type Located,
} from '../../project/files';
import { matchesEntry, type Ignorable } from '../../project/ignored';
import { parseProjectFile, PROJECT_FILE_VERSION } from '../../project/parse';
import { invalidSettings } from './rules';

const EMPTY_TEXT = `${JSON.stringify({ version: PROJECT_FILE_VERSION }, null, 2)}\n`;

/** Plain JSON, so that a quick fix can send it to an editor and back. A null hook means all. */
export interface IgnoreRequest extends Ignorable {
  /** The project file, which need not exist. */
  path: string;
}

/** The ways to ignore a finding of `file`, the narrower first. None outside a workspace. */
export function getIgnoreOffers(
  { rule, hook }: Ignorable,
  file: Located,
  context: Context,
): { title: string; request: IgnoreRequest }[] {
  const roots = getProjectRoots(context, file);
  // A folder that is below the hook file's own project wouldn't cover it when that project is checked.
  const isUsable = (root: string): boolean =>
    !file.root || !roots.includes(file.root) || root.length <= file.root.length;
  const root =
    getProjectFiles(context, file).find((project) => isUsable(project.root))?.root ??
    roots.find((it) => isUsable(it) && (it === file.root || context.workspaces.includes(it)));
  if (root === undefined || context.workspaces.length === 0 || rule === invalidSettings.name)
    return [];
  const path = loadProjectFile(root, context)?.path ?? getProjectFilePath(root);
  const all = { title: `Ignore this rule (${rule})`, request: { path, rule, hook: null } };
  if (!hook) return [all];
  const title = `Ignore for this hook (${rule} in ${quote(hook)})`;
  return [{ title, request: { path, rule, hook } }, all];
}

export function createIgnoreEdit({ path, rule, hook }: IgnoreRequest, context: Context): EditText {
  const edit = (text: string): TextEdit[] => {
    const { ignore, problems } = parseProjectFile(text);
    const [problem] = problems;
    if (problem) {
      const { line } = createPositionFinder(text)(problem.span.offset);
      throw new InputError(
        `${formatPath(path, context)} was not changed. Line ${line}: ${problem.message} ${problem.suggestion}`,
      );
    }
    if (ignore.some((entry) => matchesEntry(entry, { rule, hook }))) return [];
    const root = parseJsonDocument(text).root as JsonNode;
    return [insertRecord(text, root, 'ignore', { rule, ...(hook !== null && { hook }) })];
  };
  return { kind: 'edit', path, emptyText: EMPTY_TEXT, edit };
}
