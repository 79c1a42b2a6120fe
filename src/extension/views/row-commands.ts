// Decides which commands each row of the Hooks view offers: only those that can succeed on it.
import {
  getHandlers,
  getScripts,
  getSystem,
  getTransferTargets,
  parseJsonDocument,
  type Handler,
  type HandlerRef,
  type Hook,
  type HookEdit,
  type HookFile,
  type HookInFile,
  type HookSet,
  type Scope,
} from '../../engine/index';
import { canBePacked } from '../../engine/systems/antigravity/index';
import { isOffInWorkspace } from './hidden-hooks';
import type { Row, TreeInput } from './row';
import { getHookFindings } from './row-findings';

/** A command's id without `hookbench.`, and whether the row offers it. */
export type Offers = Record<string, boolean>;
type Checkbox = Pick<Row, 'checked' | 'checkboxCommands'>;

/** What holds for all the rows of a file. It is worked out once, as it reads the disk. */
interface FileAbilities {
  edits: readonly HookEdit['kind'][];
  hasTransferTarget: boolean;
  hasWorkspaceFileThatLoads: boolean;
  canMoveUp: Set<Handler>;
  canMoveDown: Set<Handler>;
}

const NO_CHECKBOX: Checkbox = { checked: null, checkboxCommands: null };
const abilities = new WeakMap<HookSet, Map<HookFile, FileAbilities>>();

export function getScopeOffers(scope: Scope): Offers {
  const takesHooks = scope === 'workspace' || scope === 'global';
  return { addHook: takesHooks, addRecipe: takesHooks };
}

export function getFileOffers(file: HookFile, set: HookSet): Offers {
  const { edits } = getAbilities(file, set);
  const takesHooks = getScopeOffers(file.scope).addHook === true && file.discovery === 'read';
  return {
    replayEvent: [...file.hooks, ...(file.registeredHooks ?? [])].some(canReplay),
    addHook: takesHooks && edits.includes('add-handler'),
    addRecipe: takesHooks && edits.includes('set-enabled') && file.loads === true,
    ...getPluginOffers(file),
  };
}

export function getHookOffers(located: HookInFile, input: TreeInput): Offers {
  const { file, hook } = located;
  const { set } = input;
  const { hasTransferTarget, hasWorkspaceFileThatLoads } = getAbilities(file, set);
  const can = (edit: HookEdit['kind']): boolean => canEdit(located, edit, set);
  const { checked, checkboxCommands } = getHookCheckbox(located, set);
  const isGlobal = hook.scope === 'global' && hook.state === 'active';
  // A copy of what drops this file would drop the file that it lands in.
  const isCopyable =
    can('duplicate') &&
    (file.loads === true || !getHookFindings(hook, input).some((it) => it.severity === 'error'));
  const isImported = hook.handlers.some(({ label }) => label !== null);
  const isMovable = isCopyable && hasTransferTarget && !isImported;
  const [only, second] = hook.handlers;
  return {
    ...(only && !second && getHandlerOffers({ ...located, handler: only }, set)),
    ...(checkboxCommands && { [checkboxCommands[checked ? 'off' : 'on']]: true }),
    ...getPluginOffers(file),
    replayEvent: canReplay(hook),
    probeHook: canReplay(hook),
    editHandler: can('change-handler') && only !== undefined,
    addHandler: can('add-handler'),
    renameHook: can('rename'),
    duplicateHook: isCopyable,
    moveHook: isMovable,
    copyHook: isMovable,
    deleteHook: can('remove'),
    turnOffInWorkspace: isGlobal && can('set-enabled') && hasWorkspaceFileThatLoads,
    packPlugin: canBePacked(hook) && hook.scope !== 'plugin',
  };
}

export function getHandlerOffers(ref: HandlerRef, set: HookSet): Offers {
  const { canMoveUp, canMoveDown } = getAbilities(ref.file, set);
  const can = (edit: HookEdit['kind']): boolean => canEdit(ref, edit, set);
  return {
    replayEvent: canReplay(ref.hook),
    openScript: getScripts(ref, set.context).some(({ exists }) => exists),
    editHandler: can('change-handler'),
    moveHandlerUp: can('move-handler') && canMoveUp.has(ref.handler),
    moveHandlerDown: can('move-handler') && canMoveDown.has(ref.handler),
    removeHandler: can('remove-handler'),
  };
}

export function getPluginCheckbox({ plugin, discovery }: HookFile): Checkbox {
  if (!plugin || discovery !== 'read') return NO_CHECKBOX;
  return {
    checked: plugin.enabled,
    checkboxCommands: { on: 'enablePlugin', off: 'disablePlugin' },
  };
}

/** While its plugin is off, a hook has no box, since ticking one could not start it. */
export function getHookCheckbox(located: HookInFile, set: HookSet): Checkbox {
  const { file, hook } = located;
  if (isOffInWorkspace(hook, set)) {
    const checkboxCommands = { on: 'turnOnInWorkspace', off: 'turnOffInWorkspace' };
    return { checked: false, checkboxCommands };
  }
  const isEditable = getAbilities(file, set).edits.includes('set-enabled');
  if (hook.enabled === null || file.plugin?.enabled === false || !isEditable) return NO_CHECKBOX;
  return { checked: hook.enabled, checkboxCommands: { on: 'enableHook', off: 'disableHook' } };
}

function getPluginOffers(file: HookFile): Offers {
  const { checked } = getPluginCheckbox(file);
  return { enablePlugin: checked === false, disablePlugin: checked === true };
}

/** A replay runs only what the agent would. */
function canReplay({ isRecorder, handlers, state }: Hook): boolean {
  return !isRecorder && handlers.length > 0 && state === 'active';
}

/** The recorder's hook can't be edited: starting and stopping the recorder manage it. */
function canEdit({ file, hook }: HookInFile, edit: HookEdit['kind'], set: HookSet): boolean {
  return !hook.isRecorder && getAbilities(file, set).edits.includes(edit);
}

function getAbilities(file: HookFile, set: HookSet): FileAbilities {
  const byFile = abilities.get(set) ?? new Map<HookFile, FileAbilities>();
  const found = byFile.get(file) ?? findAbilities(file, set);
  abilities.set(set, byFile.set(file, found));
  return found;
}

function findAbilities(file: HookFile, set: HookSet): FileAbilities {
  const { editing } = getSystem(file.system);
  const isValidJson =
    editing &&
    file.discovery !== 'definition' &&
    (file.loads || (file.loads === false && parseJsonDocument(file.text).errors.length === 0));
  const [hook] = file.hooks;
  const isBroken = (root: string): boolean =>
    set.files.some(
      (it) =>
        it.system === file.system &&
        it.root === root &&
        it.scope === 'workspace' &&
        it.discovery === 'read' &&
        it.failure,
    );
  const lists = editing?.movesAcrossHooks
    ? [getHandlers([file]).map(({ handler }) => handler)]
    : file.hooks.map(({ handlers }) => handlers);
  return {
    edits: isValidJson ? editing.kinds : [],
    hasTransferTarget: Boolean(editing && hook && getTransferTargets({ file, hook }, set).length),
    hasWorkspaceFileThatLoads: file.scope === 'global' && !set.context.workspaces.every(isBroken),
    canMoveUp: new Set(lists.flatMap(dropFirstOfEachEvent)),
    canMoveDown: new Set(lists.flatMap((list) => dropFirstOfEachEvent(list.toReversed()))),
  };
}

function dropFirstOfEachEvent(handlers: readonly Handler[]): Handler[] {
  const seen = new Set<string>();
  return handlers.filter(({ event }) => {
    const isLater = seen.has(event);
    seen.add(event);
    return isLater;
  });
}
