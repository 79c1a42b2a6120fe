import type { Context } from '../../../model/context';
import type { ConfigLocation } from '../../../model/hook';
import type { HookEdit, HookEditing } from '../../../model/hook-edit';
import { EditError } from '../../../text/errors';
import { isFile } from '../../../text/paths';
import { applyTextEdits, type TextEdit } from '../../../text/span';
import { getConfigFolders } from '../discovery/config-folders';
import { getConfigLocation } from '../discovery/discover';
import { BEHAVIOURS } from '../facts/behaviours';
import { appliesTo } from '../facts/fact';
import { addHandler } from './add-handler';
import { changeHandler, moveHandler, removeHandler } from './handler-edits';
import { duplicateHook, isBare, pasteHook, removeHook, renameHook, setEnabled } from './hook-edits';
import { addressOf, parseConfig } from './locate';
import { switchPlugin } from './plugin-switch';
import { scriptGuide } from './script-guide';

function destinations(context: Context): ConfigLocation[] {
  const places = getConfigFolders(context).map(getConfigLocation);
  return [...context.workspaces, null].flatMap((root) => {
    const candidates = places.filter((place) => place.root === root);
    return candidates.find(({ path }) => isFile(path)) ?? candidates[0] ?? [];
  });
}

function editsFor(text: string, change: HookEdit): TextEdit[] {
  const { hook } = change;
  switch (change.kind) {
    case 'set-enabled':
      return setEnabled(text, hook, change.enabled);
    case 'add-handler':
      return [addHandler(text, hook, change.draft)];
    case 'change-handler':
      return changeHandler(text, addressOf(text, hook, change.handlerId), change.changes);
    case 'remove-handler':
      return removeHandler(text, addressOf(text, hook, change.handlerId));
    case 'move-handler':
      return moveHandler(text, addressOf(text, hook, change.handlerId), change.direction);
    case 'rename':
      return renameHook(text, hook, change.to);
    case 'duplicate':
      return duplicateHook(text, hook, change.as);
    case 'remove':
      return removeHook(text, hook);
  }
}

/** Sound values can still clash with what is there, as a command does with a prompt. */
function ifAccepted(text: string, edits: TextEdit[]): TextEdit[] {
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
  destinations,
  edit: (text, change) => ifAccepted(text, editsFor(text, change)),
  paste: (text, from, as) => ifAccepted(text, pasteHook(text, from, as)),
  isBare,
  switchPlugin,
  ordering: (context) =>
    appliesTo(BEHAVIOURS.orderVaries, context)
      ? `On agy ${context.agyVersion} the order of hooks varies from call to call. From ${BEHAVIOURS.orderVaries.before} it is that of their names.`
      : 'Antigravity runs hooks in the order of their names, capitals first, whichever file they are in.',
  scriptGuide,
};
