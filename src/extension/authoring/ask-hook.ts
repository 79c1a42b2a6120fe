// The wizard steps that ask for a hook, a handler or a name.
import {
  getEditableHooks,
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
import { escapeLabel } from '../escape';
import { getValidationError } from '../wizard';
import type { WizardContext } from './edit-command';

/** Returns the row's hook, or else asks for one of those that `filter` accepts. */
export async function askForHook(
  { ask, set, row }: WizardContext,
  kind: HookEdit['kind'],
  verb: string,
  filter: (candidate: HookInFile) => boolean = () => true,
): Promise<HookInFile> {
  const { file, hook } = row;
  if (file && typeof hook === 'string') return locateHook(set, { ...row, file, hook });
  const choices = getEditableHooks(set, kind)
    .filter(filter)
    .map((value) => ({
      label: escapeLabel(value.hook.name),
      description: escapeLabel(formatPath(value.file.path, set.context)),
      detail: [...new Set(value.hook.handlers.map(({ event }) => event))].join(', '),
      value,
    }));
  if (choices.length === 0) throw new InputError(`There is no hook to ${verb}.`);
  return ask.pick(`The hook to ${verb}`, choices);
}

export async function askForHandler(
  wizard: WizardContext,
  kind: HookEdit['kind'],
): Promise<HandlerRef> {
  const hasHandlers = ({ hook }: HookInFile): boolean => hook.handlers.length > 0;
  const { file, hook } = await askForHook(wizard, kind, 'change', hasHandlers);
  const { handlerId } = wizard.row;
  const handlers = hook.handlers.filter(({ id }) => id === (handlerId ?? id));
  const [first, second] = handlers;
  if (!first) throw new InputError(`${quote(hook.name)} has no such handler.`);
  const choices = handlers.map((value) => ({
    label: escapeLabel(value.label ?? value.command),
    description: escapeLabel([value.event, value.matcher].filter(Boolean).join(' · ')),
    value,
  }));
  return { file, hook, handler: second ? await wizard.ask.pick('Which handler?', choices) : first };
}

/** Asks until `validateName` doesn't throw. */
export async function askForName(
  { ask }: WizardContext,
  value: string,
  validateName: (name: string) => unknown,
): Promise<string> {
  const validate = (text: string): Promise<string | null> =>
    getValidationError(() => validateName(text.trim()));
  return (await ask.text({ prompt: "The hook's name.", value, validate })).trim();
}

/** Also refuses a name that is already used in `location`. */
export function askForNewName(
  wizard: WizardContext,
  location: ConfigLocation,
  value: string,
  validateName: (name: string) => unknown,
): Promise<string> {
  return askForName(wizard, value, (name) => {
    requireNewName(name, location, wizard.set);
    return validateName(name);
  });
}
