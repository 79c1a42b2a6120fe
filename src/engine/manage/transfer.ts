// Moving or copying a hook to another file.
import type { ConfigLocation, HookSet } from '../model/hook';
import type { HookEdit } from '../model/hook-edit';
import { InputError } from '../text/errors';
import { formatList, quote } from '../text/format';
import { formatPath, resolveRealPath } from '../text/paths';
import { applyTextEdits } from '../text/span';
import { followTransfer } from './follow-files';
import { getHookKey, type HookInFile } from './locate';
import {
  createGuardedEdit,
  createHookFileEdit,
  requireEditing,
  requireValidJson,
  type HookFileEdit,
  type Plan,
} from './plan';
import { getLinkNotes } from './portability';
import { getOrderWarnings, getStateWarnings, previewEdit } from './preview-edit';
import { relocateCommand, type RelocatedCommand } from './relocate-command';

export interface Transfer {
  kind: 'move' | 'copy';
  to: ConfigLocation;
  /** The hook's name in the destination. */
  as: string;
}

/** The other files of the same system that a hook can be moved or copied to. */
export function getTransferTargets({ file }: HookInFile, { context }: HookSet): ConfigLocation[] {
  return requireEditing(file)
    .getDestinations(context)
    .filter(({ path }) => resolveRealPath(path) !== resolveRealPath(file.path));
}

/** The hook keeps all its keys. Its own files go along, and the user's scripts stay where they are. */
export async function planTransfer(
  { file, hook }: HookInFile,
  { kind, to, as }: Transfer,
  set: HookSet,
): Promise<Plan> {
  const { context } = set;
  requireValidJson(file.path, file.text);
  if (hook.handlers.some(({ label }) => label !== null)) {
    throw new InputError(
      `${quote(hook.name)} can't be moved or copied: it was imported, and needs the bridge next to this file. Import it again at the destination.`,
    );
  }
  if (kind === 'move' && context.unsaved.has(to.path) && !context.unsaved.has(file.path)) {
    throw new InputError(
      `${quote(hook.name)} was not moved: ${formatPath(to.path, context)} has unsaved changes, so the hook would be missing from both saved files. Save it first.`,
    );
  }
  const files = followTransfer({ file, hook }, { kind, to, as }, set);
  const moved = hook.handlers.map((handler) => ({
    handler,
    ...relocateCommand({ file, hook, handler }, to, context, files.scripts),
  }));
  const rewrites = moved
    .filter(({ handler, command }) => command !== handler.command)
    .map(({ handler, command }): HookEdit => ({
      kind: 'change-handler',
      hook: hook.name,
      handlerId: handler.id,
      changes: { command },
    }));
  const source = applyTextEdits(file.text, createHookFileEdit(file, ...rewrites).edit(file.text));
  const editing = requireEditing(file);
  const paste: HookFileEdit = {
    kind: 'edit',
    isHookFile: true,
    path: to.path,
    emptyText: editing.emptyText,
    edit(text) {
      requireValidJson(to.path, text);
      return editing.paste(text, { ...getHookKey(hook), text: source }, as);
    },
  };
  const operations =
    kind === 'move'
      ? [
          paste,
          createGuardedEdit(file, { kind: 'remove', ...getHookKey(hook) }),
          ...files.operations,
        ]
      : [paste, ...files.operations];
  const preview = await previewEdit({ operations }, to, set);
  const order = kind === 'move' ? getOrderWarnings(preview, hook.name, as) : [];
  return {
    operations,
    warnings: [
      ...getPathWarnings(moved, to, set),
      ...order,
      ...getStateWarnings(preview, as),
      ...files.warnings,
      ...getLinkNotes(to.path, [...files.written], context),
    ],
    notes: files.notes,
  };
}

function getPathWarnings(
  moved: readonly RelocatedCommand[],
  to: ConfigLocation,
  { context }: HookSet,
): string[] {
  const warnings = [...new Set(moved.flatMap((it) => it.warnings))];
  const paths = [...new Set(moved.flatMap((it) => it.externalFiles))];
  if (paths.length === 0) return warnings;
  const shown = (path: string): string =>
    context.workspaces.includes(path) ? path : formatPath(path, context);
  const names = formatList(paths.map(shown), 'and');
  const risk =
    to.root === null
      ? 'If this project is moved or deleted, the hook will fail in every workspace.'
      : 'That is outside this project, so the hook will fail for your teammates.';
  return [...warnings, `The hook will still need ${names}. ${risk}`];
}
