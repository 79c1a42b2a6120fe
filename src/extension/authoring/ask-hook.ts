import {
  editableHooks,
  formatPath,
  InputError,
  locateHook,
  quote,
  requireNewName,
  type ConfigLocation,
  type HandlerRef,
  type HookEdit,
  type HookInFile,
} from '../../engine/index';
import { plainLabel } from '../plain-text';
import { refusalOf } from '../wizard';
import type { Asking } from './run-plan';

/** The row's hook, or else one that the user picks among those that `fits` accepts. */
export async function askForHook(
  { ask, set, row }: Asking,
  kind: HookEdit['kind'],
  verb: string,
  fits: (candidate: HookInFile) => boolean = () => true,
): Promise<HookInFile> {
  const { file, hook } = row;
  if (file && typeof hook === 'string') return locateHook(set, { ...row, file, hook });
  const choices = editableHooks(set, kind)
    .filter(fits)
    .map((value) => ({
      label: plainLabel(value.hook.name),
      description: plainLabel(formatPath(value.file.path, set.context)),
      detail: [...new Set(value.hook.handlers.map(({ event }) => event))].join(', '),
      value,
    }));
  if (choices.length === 0) throw new InputError(`There is no hook to ${verb}.`);
  return ask.pick(`The hook to ${verb}`, choices);
}

export async function askForHandler(asking: Asking, kind: HookEdit['kind']): Promise<HandlerRef> {
  const hasHandlers = ({ hook }: HookInFile): boolean => hook.handlers.length > 0;
  const { file, hook } = await askForHook(asking, kind, 'change', hasHandlers);
  const { handlerId } = asking.row;
  const handlers = hook.handlers.filter(({ id }) => id === (handlerId ?? id));
  const [first, second] = handlers;
  if (!first) throw new InputError(`${quote(hook.name)} has no such handler.`);
  const choices = handlers.map((value) => ({
    label: plainLabel(value.label ?? value.command),
    description: plainLabel([value.event, value.matcher].filter(Boolean).join(' · ')),
    value,
  }));
  return { file, hook, handler: second ? await asking.ask.pick('Which handler?', choices) : first };
}

/** Asks until `tryName` doesn't refuse the name. */
export async function askForName(
  { ask }: Asking,
  value: string,
  tryName: (name: string) => unknown,
): Promise<string> {
  const validate = (text: string): Promise<string | null> => refusalOf(() => tryName(text.trim()));
  return (await ask.text({ prompt: "The hook's name.", value, validate })).trim();
}

/** For a hook that is new to `place`. */
export function askForNewName(
  asking: Asking,
  place: ConfigLocation,
  value: string,
  tryName: (name: string) => unknown,
): Promise<string> {
  return askForName(asking, value, (name) => {
    requireNewName(name, place, asking.set);
    return tryName(name);
  });
}
