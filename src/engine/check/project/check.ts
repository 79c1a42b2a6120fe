// Checks a project file against the hooks that it applies to.
import type { Context } from '../../model/context';
import { createFinding, type FileReport, type Finding } from '../../model/finding';
import { getHooks, type HookFile, type HookSet } from '../../model/hook';
import { SYSTEMS } from '../../systems/registry';
import { getUnchecked } from '../coverage';
import { CONFIGURED_SYSTEMS, loadHookSet, type OpenedFile } from '../hook-set';
import { checkPolicies } from '../policies';
import { checkFile } from '../report';
import { getProjectRoots, type ProjectFile } from '../../project/files';
import { checkIgnoreEntries, isRuleOfScan, type Hidden } from './ignore-entries';
import type { Ignorable } from '../../project/ignored';
import { checkRequired, hasHook } from './required';
import { invalidSettings, requiredHook } from './rules';

export interface ProjectCheckOptions {
  /** Hook files beyond the workspace's, such as those of the projects below it. */
  others?: readonly OpenedFile[];
  /** In place of `checkFile`, for a caller that keeps the reports. */
  check?: (file: HookFile, set: HookSet) => FileReport;
}

export async function checkProjectFile(
  project: ProjectFile,
  context: Context,
  { others = [], check = checkFile }: ProjectCheckOptions = {},
): Promise<Finding[]> {
  const problems = project.problems.map((problem) =>
    createFinding(project, invalidSettings.name, { severity: 'error', effect: 'risk', ...problem }),
  );
  if (project.require.length + project.ignore.length === 0) return problems;
  const set = await loadProjectHooks(project, context);
  const isCovered = ({ file }: OpenedFile): boolean =>
    getProjectRoots(set.context, file).includes(project.root);
  const own = set.files.map((file) => ({ file, set }));
  const paths = new Set(set.files.map(({ path }) => path));
  const below = others.filter((it) => !paths.has(it.file.path) && isCovered(it));
  const nested = project.require.length > 0 ? await loadNestedHooks(below, context) : [];
  const required = project.require
    .flatMap((name) => checkRequired(name, set, nested))
    .map((partial) => createFinding(project, requiredHook.name, partial));
  const found = [...problems, ...required];
  if (project.ignore.length === 0) return found;
  const hidden = await findHidden([...own.filter(isCovered), ...below], set, check);
  const entries = checkIgnoreEntries(project, project.ignore, null);
  const findings = [...hidden.findings, ...found, ...entries];
  return [...found, ...checkIgnoreEntries(project, project.ignore, { ...hidden, findings })];
}

/** The findings that these files don't show, with those of their policies, and their hooks' names. */
async function findHidden(
  opened: readonly OpenedFile[],
  set: HookSet,
  check: NonNullable<ProjectCheckOptions['check']>,
): Promise<Hidden> {
  const reports = [
    ...opened.map((it) => check(it.file, it.set)),
    ...(await checkPolicies(opened)).map(({ report }) => report),
  ];
  const accepted = getUnchecked(set).flatMap(({ rule }): Ignorable[] =>
    rule ? [{ rule, hook: null }] : [],
  );
  return {
    findings: [...reports.flatMap(({ ignored = [] }) => ignored), ...accepted],
    hookNames: getHooks(opened.map(({ file }) => file)).map(({ name }) => name),
  };
}

/** The workspace is scanned only if the file names something that the other systems don't have. */
async function loadProjectHooks(project: ProjectFile, given: Context): Promise<HookSet> {
  const isWorkspaces = getProjectRoots(given).includes(project.root);
  const context = isWorkspaces ? given : moveTo(project.root, given);
  const set = await loadHookSet(context, CONFIGURED_SYSTEMS);
  const names = [...project.require, ...project.ignore.flatMap(({ hook }) => hook ?? [])];
  const needsScan =
    names.some(({ value }) => !hasHook(set, value)) ||
    project.ignore.some(({ rule }) => isRuleOfScan(rule.value));
  return needsScan ? loadHookSet(context, SYSTEMS) : set;
}

function loadNestedHooks(below: readonly OpenedFile[], context: Context): Promise<HookSet[]> {
  const roots = below.flatMap(({ file }) => (file.discovery === 'read' && file.root) || []);
  return Promise.all(
    [...new Set(roots)].map((root) => loadHookSet(moveTo(root, context), CONFIGURED_SYSTEMS)),
  );
}

function moveTo(root: string, context: Context): Context {
  return { ...context, workspaces: [root], memo: new Map() };
}
