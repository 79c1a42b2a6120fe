import type { Context } from '../../../model/context';
import { createFinding } from '../../../model/finding';
import { getHandlers, getHooks } from '../../../model/hook';
import { quote } from '../../../text/format';
import { formatPath } from '../../../text/paths';
import { START } from '../../../text/span';
import { possiblePlaces } from '../discover';
import type { Entry, TeamFile } from '../model';

export function overrideKey({ event, key }: Entry): string {
  return `${event} ${key}`;
}

/** With several projects open, a user's hook is only lost if it is lost in each of them. */
export function settleStates(files: readonly TeamFile[], context: Context): void {
  const user = files.find(({ scope }) => scope === 'global');
  const projects = files.filter((file) => file !== user);
  const [project] = projects;
  const roots = possiblePlaces(context).filter(({ scope }) => scope !== 'global');
  if (user && project) {
    if (user.loads === false) projects.forEach((file) => dropWith(file, user, context));
    else if (projects.every(({ loads }) => loads === false)) dropWith(user, project, context);
    else if (projects.length >= roots.length)
      shadow(
        user,
        projects.filter(({ loads }) => loads),
        context,
      );
  }
  for (const { failure, hooks } of files) {
    if (!failure) continue;
    for (const hook of hooks) {
      hook.state = 'dropped';
      hook.stateReason = `goldengoose refuses its whole file. ${failure.message}`;
    }
  }
}

function dropWith(file: TeamFile, culprit: TeamFile, context: Context): void {
  if (!file.loads) return;
  const message = `${formatPath(culprit.path, context)} has a fault, and one fault fails both files (inferred).`;
  file.loads = false;
  file.failure = createFinding(file, 'team-other-file', {
    severity: 'warning',
    effect: 'file-dropped',
    message,
    span: START,
  });
}

function shadow(user: TeamFile, projects: readonly TeamFile[], context: Context): void {
  const overrides = projects.map(
    (file) => new Map(getHandlers([file]).map(({ hook, handler }) => [overrideKey(handler), hook])),
  );
  for (const hook of getHooks([user])) {
    const winners = overrides.map(
      (byKey) => hook.handlers.map((it) => byKey.get(overrideKey(it)))[0],
    );
    const [winner] = winners;
    if (!winner || winners.includes(undefined)) continue;
    hook.state = 'shadowed';
    hook.stateReason = `Shadowed by ${quote(winner.name)} in ${formatPath(winner.file, context)}.`;
  }
}
