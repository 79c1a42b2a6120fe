import { getHandlers, type HandlerRef } from '../../../model/hook';
import type { ReplayOptions } from '../../../model/system';
import { getOverrideKey } from '../loading/states';
import type { GoldengooseHandler, GoldengooseFile } from '../model';

export interface HandlerOrder {
  /** Every handler of the event, in the order in which replies are combined. */
  handlers: HandlerRef<GoldengooseHandler>[];
  /** The project that the team works in, if it has a file. An event never reaches two projects. */
  project: GoldengooseFile | undefined;
  /** The user's handlers that this project overrides. */
  overridden: Set<GoldengooseHandler>;
}

/** The user's hooks come first, each replaced by any that overrides it. The project's others follow. */
export function orderHandlers(
  files: readonly GoldengooseFile[],
  event: string,
  only?: ReplayOptions['only'],
): HandlerOrder {
  const selectHandlers = (chosen: readonly GoldengooseFile[]): HandlerRef<GoldengooseHandler>[] =>
    getHandlers(chosen).filter(({ handler }) => handler.event === event);
  const projects = files.filter(({ scope }) => scope !== 'global');
  const project =
    projects.find((file) => selectHandlers([file]).some((it) => only?.(it) ?? true)) ?? projects[0];
  const projectHandlers = selectHandlers(project ? [project] : []);
  const overrides = new Map(projectHandlers.map((it) => [getOverrideKey(it.handler), it]));
  const overridden = new Set<GoldengooseHandler>();
  const merged = selectHandlers(files.filter(({ scope }) => scope === 'global')).flatMap((user) => {
    const override = overrides.get(getOverrideKey(user.handler));
    if (override) overridden.add(user.handler);
    return override ? [override, user] : [user];
  });
  const others = selectHandlers(projects.filter((file) => file !== project));
  return {
    handlers: [...new Set([...merged, ...projectHandlers, ...others])],
    project,
    overridden,
  };
}

export function planEvent(files: readonly GoldengooseFile[], event: string): HandlerRef[] {
  const order = orderHandlers(files, event);
  return order.handlers.filter(
    (it) => it.hook.state === 'active' && !order.overridden.has(it.handler),
  );
}
