// Opens and checks the files that define no hooks: project files, and policies.
import { dirname } from 'node:path';
import type { Context } from '../model/context';
import type { CheckedDataFile } from '../model/data-file';
import type { HookSet } from '../model/hook';
import type { Unchecked } from '../model/unchecked';
import { checkPolicies, openPolicy } from './policies';
import { checkProjectFile, type ProjectCheckOptions } from './project/check';
import {
  getProjectFiles,
  isProjectFilePath,
  loadProjectFile,
  type ProjectFile,
} from '../project/files';
import { describeIgnored, separateIgnored } from '../project/ignored';
import type { Targets } from './targets';

/** The `system` of a project file's report. */
const OWN_SYSTEM = 'hookbench';

/** Null for any other kind of file. */
export async function openDataFile(
  path: string,
  context: Context,
  options?: ProjectCheckOptions,
): Promise<CheckedDataFile | null> {
  if (!isProjectFilePath(path)) return openPolicy(path, context);
  const project = loadProjectFile(dirname(dirname(path)), context);
  return project && checkProject(project, context, options);
}

/** The workspace's project files, and the policies of its hooks. */
export async function checkDataFiles(
  set: HookSet,
  options?: ProjectCheckOptions,
): Promise<CheckedDataFile[]> {
  const checked = await checkPolicies(set.files.map((file) => ({ file, set })));
  for (const project of getProjectFiles(set.context))
    checked.push(await checkProject(project, set.context, options));
  return checked;
}

/** The data files among the targets, and the policies of the targets' hooks. */
export async function checkDataTargets(
  { opened, dataPaths }: Targets,
  context: Context,
): Promise<CheckedDataFile[]> {
  const checked = await checkPolicies(opened);
  for (const path of dataPaths.filter((it) => !checked.some((file) => file.path === it))) {
    const file = await openDataFile(path, context, { others: opened });
    if (file) checked.push(file);
  }
  return checked;
}

/** What the check of a data file left out. */
export function getUncheckedData(file: CheckedDataFile, context: Context): Unchecked[] {
  const { kind, path, root, report } = file;
  const agy = kind === 'project' && root !== null && loadProjectFile(root, context)?.agy;
  const unchecked = describeIgnored(report);
  if (!agy || agy === context.agyVersion) return unchecked;
  const reason = `It asks for Antigravity ${agy}, and this check was for ${context.agyVersion ?? 'the newest version'}.`;
  return [...unchecked, { path, level: 'info', reason, isPartial: true }];
}

async function checkProject(
  project: ProjectFile,
  context: Context,
  options?: ProjectCheckOptions,
): Promise<CheckedDataFile> {
  const { path, root, text, problems } = project;
  const all = await checkProjectFile(project, context, options);
  const findings = separateIgnored(all, project, context);
  const report = { path, system: OWN_SYSTEM, loads: problems.length === 0, ...findings };
  return { kind: 'project', path, root, text, readers: [], report };
}
