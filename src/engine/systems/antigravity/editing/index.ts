import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import type { HookEdit, HookEditing, ScriptTemplate } from '../../../model/hook-edit';
import { EditError } from '../../../text/errors';
import { isFile } from '../../../text/paths';
import { applyTextEdits, type TextEdit } from '../../../text/span';
import { getConfigFolders } from '../discovery/config-folders';
import { getConfigLocation } from '../discovery/discover';
import { BEHAVIOURS } from '../facts/behaviours';
import { appliesTo } from '../facts/fact';
import { addHandler, changeHandler, moveHandler, removeHandler } from './handler-edits';
import {
  duplicateHook,
  hasOnlyEnabledFlag,
  pasteHook,
  removeHook,
  renameHook,
  setEnabled,
} from './hook-edits';
import { getHandlerAddress, parseConfig } from './locate';
import { togglePlugin } from './toggle-plugin';
import { validateEvent } from './validate';

function getDestinations(context: Context): ConfigLocation[] {
  const locations = getConfigFolders(context).map(getConfigLocation);
  return [...context.workspaces, null].flatMap((root) => {
    const candidates = locations.filter((location) => location.root === root);
    return candidates.find(({ path }) => isFile(path)) ?? candidates[0] ?? [];
  });
}

function createTextEdits(text: string, change: HookEdit): TextEdit[] {
  const { hook } = change;
  switch (change.kind) {
    case 'set-enabled':
      return setEnabled(text, hook, change.enabled);
    case 'add-handler':
      return [addHandler(text, hook, change.definition)];
    case 'change-handler':
      return changeHandler(text, getHandlerAddress(text, hook, change.handlerId), change.changes);
    case 'remove-handler':
      return removeHandler(text, getHandlerAddress(text, hook, change.handlerId));
    case 'move-handler':
      return moveHandler(text, getHandlerAddress(text, hook, change.handlerId), change.direction);
    case 'rename':
      return renameHook(text, hook, change.to);
    case 'duplicate':
      return duplicateHook(text, hook, change.as);
    case 'remove':
      return removeHook(text, hook);
  }
}

/** Valid values can still conflict with the file's content, as a command does with a prompt. */
function requireAccepted(text: string, edits: TextEdit[]): TextEdit[] {
  const before = parseConfig(text).loadErrors;
  const after = parseConfig(applyTextEdits(text, edits)).loadErrors;
  if (after.length <= before.length) return edits;
  const added =
    after.find(({ message }) => !before.some((old) => old.message === message)) ?? after[0];
  throw new EditError(
    `Antigravity would discard the whole file. ${added?.message} ${added?.suggestion}`,
  );
}

export const editing: HookEditing = {
  kinds: [
    'set-enabled',
    'add-handler',
    'change-handler',
    'remove-handler',
    'move-handler',
    'rename',
    'duplicate',
    'remove',
  ],
  emptyText: '{}\n',
  getDestinations,
  edit: (text, change) => requireAccepted(text, createTextEdits(text, change)),
  paste: (text, from, as) => requireAccepted(text, pasteHook(text, from, as)),
  hasOnlyEnabledFlag,
  togglePlugin,
  describeOrder: (context) =>
    appliesTo(BEHAVIOURS.orderVaries, context)
      ? `On agy ${context.agyVersion} the order of hooks varies from call to call. From ${BEHAVIOURS.orderVaries.before} they run in the order of their names.`
      : 'Antigravity runs hooks in the order of their names, capitals first, whichever file they are in.',
  getScriptTemplate,
};

function getScriptTemplate(event: string): ScriptTemplate {
  return { neutral: null, example: validateEvent(event).scriptExample };
}
