import { getHandlers, type HandlerRef } from '../../../model/hook';
import type { ReplayOptions } from '../../../model/system';
import { overrideKey } from '../loading/states';
import type { Entry, TeamFile } from '../model';

export interface Lineup {
  /** Every handler of the event, in the order in which replies are combined. */
  declared: HandlerRef<Entry>[];
  /** The project that the team works in, if it has a file. An event never reaches two projects. */
  project: TeamFile | undefined;
  /** The user's handlers that this project overrides. */
  overridden: Set<Entry>;
}

/** An override takes the place of the user's entry, and the project's other entries follow. */
export function lineUp(
  files: readonly TeamFile[],
  event: string,
  only?: ReplayOptions['only'],
): Lineup {
  const of = (chosen: readonly TeamFile[]): HandlerRef<Entry>[] =>
    getHandlers(chosen).filter(({ handler }) => handler.event === event);
  const projects = files.filter(({ scope }) => scope !== 'global');
  const project =
    projects.find((file) => of([file]).some((it) => only?.(it) ?? true)) ?? projects[0];
  const own = of(project ? [project] : []);
  const winners = new Map(own.map((it) => [overrideKey(it.handler), it]));
  const overridden = new Set<Entry>();
  const merged = of(files.filter(({ scope }) => scope === 'global')).flatMap((user) => {
    const winner = winners.get(overrideKey(user.handler));
    if (winner) overridden.add(user.handler);
    return winner ? [winner, user] : [user];
  });
  const others = of(projects.filter((file) => file !== project));
  return { declared: [...new Set([...merged, ...own, ...others])], project, overridden };
}

export function plan(files: readonly TeamFile[], event: string): HandlerRef[] {
  const lineup = lineUp(files, event);
  return lineup.declared.filter(
    (it) => it.hook.state === 'active' && !lineup.overridden.has(it.handler),
  );
}
