// A workspace may hold several agents. This chooses the one that gets an event.
import { getHandlers, type HandlerRef } from '../../../model/hook';
import type { ReplayOptions } from '../../../model/system';
import { START } from '../../../text/span';
import { findEvent } from '../facts/events';
import { createHook, type ListedHook, type Registration, type SdkFile } from '../model';

/** The hooks of one agent. Agents don't share hooks, so an event goes to one program. */
export interface Program {
  entry: SdkFile;
  /** Null for a file's hooks that were not found in any list. */
  registration: Registration | null;
  members: ListedHook[];
  handlers: HandlerRef[];
}

type HandlerFilter = ReplayOptions['only'];

export function findPrograms(files: readonly SdkFile[]): Program[] {
  const listed = new Set(files.flatMap(({ registeredHooks = [] }) => registeredHooks));
  const byPath = new Map(files.map((file) => [file.path, file]));
  return files.flatMap((entry) => {
    const unlisted = entry.hooks
      .filter((hook) => !listed.has(hook))
      .map((hook) => ({ hook, constructorCall: null }));
    const createProgram = (registration: Registration | null, members: ListedHook[]): Program => ({
      entry,
      registration,
      members,
      handlers: members.flatMap(({ hook }) => {
        const file = byPath.get(hook.file) ?? { ...entry, path: hook.file };
        return hook.handlers.map((handler) => ({ file, hook, handler }));
      }),
    });
    return [
      ...entry.registrations.map((it) =>
        createProgram(it, [...it.members, ...(it.mayHaveMore ? unlisted : [])]),
      ),
      ...(unlisted.length > 0 ? [createProgram(null, unlisted)] : []),
    ];
  });
}

/** Choosing the file that holds a config chooses the hooks that it lists. */
export function isChosen(ref: HandlerRef, { entry }: Program, only: HandlerFilter): boolean {
  return !only || only(ref) || only({ ...ref, file: entry });
}

/** Whether the whole config is replayed. Only then do its policies apply. */
export function isConfigChosen(program: Program, event: string, only: HandlerFilter): boolean {
  return isChosen(createPlaceholder(program, 'policies', event), program, only);
}

/** The programs that could take the event, the most likely first. */
export function findCandidates(
  programs: readonly Program[],
  event: string,
  only: HandlerFilter,
): Program[] {
  const chosen = programs.filter(
    (program) =>
      isConfigChosen(program, event, only) ||
      program.handlers.some((ref) => isChosen(ref, program, only)),
  );
  const registered = chosen.filter(({ registration }) => registration !== null);
  const handlesEvent = (program: Program): boolean =>
    program.handlers.some((it) => it.handler.event === event && isChosen(it, program, only));
  const preferred = registered.length > 0 ? registered : chosen;
  if (preferred.some(handlesEvent)) return preferred.filter(handlesEvent);
  // A config may still hold policies, or hooks that parsing can't see.
  const mayHandleEvent = ({ registration }: Program): boolean =>
    registration?.isAtTopLevel === true &&
    (registration.mayHaveMore || findEvent(event)?.hasPolicies === true);
  return preferred.filter(mayHandleEvent).slice(0, 1);
}

export function planEvent(files: readonly SdkFile[], event: string): HandlerRef[] {
  const [program] = findCandidates(findPrograms(files), event, undefined);
  return program?.handlers.filter(({ handler }) => handler.event === event) ?? [];
}

/** A handler for something with no definition in the workspace, such as the policies or a lambda. */
export function createPlaceholder(
  { entry, registration }: Program,
  name: string,
  event: string,
): HandlerRef {
  const hook = createHook(entry, name, registration?.span ?? START, name, [event]);
  return getHandlers([{ ...entry, hooks: [hook] }])[0] as HandlerRef;
}
