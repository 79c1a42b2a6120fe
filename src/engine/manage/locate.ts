// Finds the hook or file that an edit is meant for.
import type { ConfigLocation, Hook, HookFile, HookSet } from '../model/hook';
import type { HookEdit, HookKey } from '../model/hook-edit';
import { getSystemsInUse } from '../replay/session';
import { getSystem } from '../systems/registry';
import { InputError } from '../text/errors';
import { quote } from '../text/format';
import type { Span } from '../text/span';

export interface HookInFile {
  file: HookFile;
  hook: Hook;
}

/** Identifies a hook from the editor or the command line. A tree row has these fields. */
export interface HookReference {
  file: string;
  hook: string;
  handlerId?: string | null;
  /** The span of the hook's name. */
  span?: Span | null;
}

/**
 * The hooks that support this kind of edit. The recorder is left out, since Hookbench manages it.
 */
export function getEditableHooks({ files }: HookSet, kind: HookEdit['kind']): HookInFile[] {
  return files
    .filter(({ system }) => getSystem(system).editing?.kinds.includes(kind))
    .flatMap((file) => file.hooks.map((hook) => ({ file, hook })))
    .filter(({ hook }) => !hook.isRecorder);
}

export function locateHook({ files }: HookSet, wanted: HookReference): HookInFile {
  const file = files.find(({ path }) => path === wanted.file);
  const named = file?.hooks.filter(({ name }) => name === wanted.hook) ?? [];
  const matchesReference = ({ span, handlers }: Hook): boolean =>
    span.offset === wanted.span?.offset || handlers.some(({ id }) => id === wanted.handlerId);
  const hook = named.length === 1 ? named[0] : named.find(matchesReference);
  if (!file || !hook) {
    throw new InputError(`${quote(wanted.hook)} has been moved or deleted. Choose it again.`);
  }
  if (hook.isRecorder) {
    throw new InputError(
      "That hook is Hookbench's recorder. Start or stop recording to change it.",
    );
  }
  return { file, hook };
}

export function getHookKey({ name, handlers }: Hook): HookKey {
  return { hook: name, event: handlers[0]?.event };
}

/** The files, existing or not, that a new hook can be added to, for each system in use. */
export function getHookDestinations(set: HookSet): ConfigLocation[] {
  return getSystemsInUse(set).flatMap(({ editing }) => editing?.getDestinations(set.context) ?? []);
}

export function findFile(
  { files }: HookSet,
  { path }: Pick<ConfigLocation, 'path'>,
): HookFile | undefined {
  return files.find((file) => file.path === path);
}
