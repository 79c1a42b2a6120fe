// The user's file and a project's affect each other: an error in one drops both, and a project's
// hook overrides the user's hook of the same name.
import type { Context } from '../../../model/context';
import { createFinding } from '../../../model/finding';
import { getHandlers, getHooks } from '../../../model/hook';
import { quote } from '../../../text/format';
import { formatPath } from '../../../text/paths';
import { START } from '../../../text/span';
import { getConfigLocations } from '../discover';
import type { GoldengooseHandler, GoldengooseFile } from '../model';

export function getOverrideKey({ event, normalizedName }: GoldengooseHandler): string {
  return `${event} ${normalizedName}`;
}

/** With several projects open, a user's hook is inactive only if it is inactive in all of them. */
export function resolveStates(files: readonly GoldengooseFile[], context: Context): void {
  const user = files.find(({ scope }) => scope === 'global');
  const projects = files.filter((file) => file !== user);
  const [project] = projects;
  if (user && project) {
    const loaded = projects.filter(({ loads }) => loads);
    if (user.loads === false) projects.forEach((file) => dropTogether(file, user, context));
    else if (projects.every(({ loads }) => loads === false)) dropTogether(user, project, context);
    else if (projects.length >= countOpenProjects(context)) markShadowed(user, loaded, context);
  }
  for (const { failure, hooks } of files) {
    if (!failure) continue;
    for (const hook of hooks) {
      hook.state = 'dropped';
      hook.stateReason = `goldengoose drops its whole file. ${failure.message}`;
    }
  }
}

function countOpenProjects(context: Context): number {
  return getConfigLocations(context).filter(({ scope }) => scope !== 'global').length;
}

function dropTogether(file: GoldengooseFile, brokenFile: GoldengooseFile, context: Context): void {
  if (!file.loads) return;
  const message = `${formatPath(brokenFile.path, context)} has an error. goldengoose probably drops this file too (inferred from gooselake).`;
  file.loads = false;
  file.failure = createFinding(file, 'team-other-file', {
    severity: 'warning',
    effect: 'file-dropped',
    message,
    suggestion: 'Fix that file.',
    span: START,
  });
}

function markShadowed(
  user: GoldengooseFile,
  projects: readonly GoldengooseFile[],
  context: Context,
): void {
  const overrides = projects.map(
    (file) =>
      new Map(getHandlers([file]).map(({ hook, handler }) => [getOverrideKey(handler), hook])),
  );
  for (const hook of getHooks([user])) {
    const overriding = overrides.map(
      (byKey) => hook.handlers.map((it) => byKey.get(getOverrideKey(it)))[0],
    );
    const [first] = overriding;
    if (!first || overriding.includes(undefined)) continue;
    hook.state = 'shadowed';
    hook.stateReason = `Shadowed by ${quote(first.name)} in ${formatPath(first.file, context)}.`;
  }
}
