import { getHandlers, type HandlerRef } from '../../../model/hook';
import type { ReplayOptions } from '../../../model/system';
import { START } from '../../../text/span';
import { createHook, type Member, type Registration, type SdkFile } from '../model';

/** The hooks of one agent. Different agents' hooks never meet, so an event goes to one program. */
export interface Program {
  entry: SdkFile;
  /** Null for a file's hooks that no list was seen to hold. */
  registration: Registration | null;
  members: Member[];
  handlers: HandlerRef[];
}

type Only = ReplayOptions['only'];

export function programsOf(files: readonly SdkFile[]): Program[] {
  const listed = new Set(files.flatMap(({ registers = [] }) => registers));
  const byPath = new Map(files.map((file) => [file.path, file]));
  return files.flatMap((entry) => {
    const strays = entry.hooks
      .filter((hook) => !listed.has(hook))
      .map((hook) => ({ hook, construction: null }));
    const program = (registration: Registration | null, members: Member[]): Program => ({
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
        program(it, [...it.members, ...(it.isOpen ? strays : [])]),
      ),
      ...(strays.length > 0 ? [program(null, strays)] : []),
    ];
  });
}

/** Choosing the file that holds a config chooses the hooks that it lists. */
export function isChosen(declared: HandlerRef, { entry }: Program, only: Only): boolean {
  return !only || only(declared) || only({ ...declared, file: entry });
}

/** Policies belong to the config's file, and to no one hook. */
export function isWhollyChosen(program: Program, event: string, only: Only): boolean {
  return isChosen(standIn(program, 'policies', event), program, only);
}

/** The programs that could take the event, the likeliest first. */
export function candidatesFor(programs: readonly Program[], event: string, only: Only): Program[] {
  const chosen = programs.filter(
    (program) =>
      isWhollyChosen(program, event, only) ||
      program.handlers.some((declared) => isChosen(declared, program, only)),
  );
  const agents = chosen.filter(({ registration }) => registration !== null);
  const handles = (program: Program): boolean =>
    program.handlers.some((it) => it.handler.event === event && isChosen(it, program, only));
  const pool = agents.length > 0 ? agents : chosen;
  if (pool.some(handles)) return pool.filter(handles);
  // A config may still hold policies, or hooks that parsing can't see.
  const hasMore = ({ registration }: Program): boolean =>
    registration?.isAtTopLevel === true &&
    (registration.isOpen || event === 'pre_tool_call_decide');
  return pool.filter(hasMore).slice(0, 1);
}

export function plan(files: readonly SdkFile[], event: string): HandlerRef[] {
  const [program] = candidatesFor(programsOf(files), event, undefined);
  return program?.handlers.filter(({ handler }) => handler.event === event) ?? [];
}

/** Stands for something in a config that has no definition in the workspace. */
export function standIn({ entry, registration }: Program, name: string, event: string): HandlerRef {
  const hook = createHook(entry, name, registration?.span ?? START, name, [event]);
  return getHandlers([{ ...entry, hooks: [hook] }])[0] as HandlerRef;
}
