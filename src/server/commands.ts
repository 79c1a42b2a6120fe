import {
  ErrorCodes,
  MessageType,
  RenameFile,
  ResponseError,
  ShowMessageNotification,
  type Connection,
} from 'vscode-languageserver';
import {
  applyFileActions,
  describeError,
  escapeNotification,
  InputError,
  planHookEdit,
  switchEdit,
  tryStat,
  type FileAction,
} from '../engine/index';
import { editsOf, uriOf } from './document';
import type { Settings } from './settings';
import type { Workspace } from './workspace';

export const COMMANDS = {
  replay: 'hookbench.replayEvent',
  enable: 'hookbench.enableHook',
  disable: 'hookbench.disableHook',
  changeFiles: 'hookbench.applyFileActions',
} as const;

export interface HookTarget {
  file: string;
  hook: string;
}

/** The extension has switches of its own, and a command can be registered only once. */
export function servedCommands({ hasExtension }: Settings): string[] {
  return [COMMANDS.changeFiles, ...(hasExtension ? [] : [COMMANDS.enable, COMMANDS.disable])];
}

export async function executeCommand(
  command: string,
  argument: unknown,
  workspace: Workspace,
  connection: Connection,
): Promise<void> {
  if (!servedCommands(workspace.settings).includes(command) || !argument) {
    throw new ResponseError(ErrorCodes.InvalidParams, `${command} can't be run in this way.`);
  }
  try {
    await (command === COMMANDS.changeFiles
      ? changeFiles(argument as FileAction[], workspace, connection)
      : setEnabled(argument as HookTarget, command === COMMANDS.enable, workspace, connection));
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = escapeNotification(describeError(error));
    await connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Error,
      message,
    });
  }
}

async function changeFiles(
  actions: readonly FileAction[],
  { editor }: Workspace,
  connection: Connection,
): Promise<void> {
  const canRename = editor.workspace?.workspaceEdit?.resourceOperations?.includes('rename');
  for (const action of actions) {
    if (action.kind === 'move' && canRename && !tryStat(action.to)) {
      // Moved by the editor, the file keeps its tab and its unsaved text.
      const rename = RenameFile.create(uriOf(action.path), uriOf(action.to));
      await connection.workspace.applyEdit({ documentChanges: [rename] });
      continue;
    }
    await applyFileActions([action]);
    if (action.kind === 'create' && editor.window?.showDocument?.support) {
      await connection.window.showDocument({ uri: uriOf(action.path), takeFocus: true });
    }
  }
}

/** Edits the buffer, so that the change can be undone, and unsaved work is kept. */
async function setEnabled(
  { file, hook }: HookTarget,
  enabled: boolean,
  workspace: Workspace,
  connection: Connection,
): Promise<void> {
  const document = (await workspace.documents()).find((open) => open.file.path === file);
  if (!document) throw new InputError(`${file} is no longer open.`);
  const change = switchEdit(document.set, { file, hook }, enabled);
  const edits = editsOf(document, planHookEdit(document.file, document.file.text, change));
  await connection.workspace.applyEdit({ changes: { [document.buffer.uri]: edits } });
}
