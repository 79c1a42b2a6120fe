// Keeps a project file's `require` and `ignore` entries with a hook that is renamed.
import { getHooks } from '../model/hook';
import { loadProjectFile } from '../project/files';
import { parseProjectFile } from '../project/parse';
import { replaceValue } from '../text/json-edits';
import type { TextEdit } from '../text/span';
import type { FilePlan } from './file-plan';
import type { HookInFile } from './locate';

/** A file further up, or one that names a global hook, speaks of other people's hooks too. */
export function renameInProjectFile(plan: FilePlan, { file, hook }: HookInFile, to: string): void {
  const { files, context } = plan.set;
  const project = file.root === null ? null : loadProjectFile(file.root, context);
  const namesakes = getHooks(files.filter(({ root }) => root === file.root)).filter(
    ({ name }) => name === hook.name,
  );
  const edit = (text: string): TextEdit[] => {
    const { require, ignore } = parseProjectFile(text);
    return [...require, ...ignore.flatMap((entry) => entry.hook ?? [])]
      .filter(({ value }) => value === hook.name)
      .map(({ node }) => replaceValue(text, node, to));
  };
  if (!project || namesakes.length > 1 || edit(project.text).length === 0) return;
  plan.operations.push({ kind: 'edit', path: project.path, emptyText: project.text, edit });
  plan.notes.push(`Its entries in ${plan.show(project.path)} get the new name.`);
}
