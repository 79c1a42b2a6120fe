// The commands that code lenses and quick fixes ask the server to run.
import {
  ErrorCodes,
  MessageType,
  RenameFile,
  ResponseError,
  ShowMessageNotification,
  type CodeAction,
  type Connection,
} from 'vscode-languageserver';
import {
  addWarnings,
  applyEdit,
  applyTextEdits,
  describeError,
  escapeNotification,
  createHookFileEdit,
  createIgnoreEdit,
  InputError,
  createToggleEdit,
  tryStat,
  type Buffers,
  type FileAction,
  type IgnoreRequest,
  type TextEdit,
} from '../engine/index';
import { isHookDocument, toLspEdits, toUri, type CheckedDocument } from './document';
import type { Settings } from './settings';
import type { Workspace } from './workspace';

export const COMMANDS = {
  replay: 'hookbench.replayEvent',
  enable: 'hookbench.enableHook',
  disable: 'hookbench.disableHook',
  ignore: 'hookbench.ignoreRule',
  import: 'hookbench.importHooks',
  upgrade: 'hookbench.upgrade',
  changeFiles: 'hookbench.applyFileActions',
  applyCodeAction: 'hookbench.applyCodeAction',
} as const;

export interface HookTarget {
  file: string;
  hook: string;
}

/** The extension registers its own commands that edit hooks, and a command can be registered only once. */
export function getServedCommands({ hasExtension }: Settings): string[] {
  const edits = hasExtension ? [] : [COMMANDS.enable, COMMANDS.disable, COMMANDS.ignore];
  return [COMMANDS.changeFiles, COMMANDS.applyCodeAction, ...edits];
}

export async function executeCommand(
  command: string,
  argument: unknown,
  workspace: Workspace,
  connection: Connection,
): Promise<void> {
  if (!getServedCommands(workspace.settings).includes(command) || !argument) {
    throw new ResponseError(
      ErrorCodes.InvalidParams,
      `Unknown command or missing argument: ${command}`,
    );
  }
  if (command === COMMANDS.applyCodeAction) {
    return applyCodeAction(argument as CodeAction, workspace, connection);
  }
  try {
    if (command === COMMANDS.changeFiles)
      await changeFiles(argument as FileAction[], workspace, connection);
    else if (command === COMMANDS.ignore)
      await ignoreRule(argument as IgnoreRequest, workspace, connection);
    else
      await setEnabled(argument as HookTarget, command === COMMANDS.enable, workspace, connection);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    const message = escapeNotification(describeError(error));
    await connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Error,
      message,
    });
  }
}

/** Does what an editor does with a code action: its edit first, then its command. */
async function applyCodeAction(
  { edit, command }: Pick<CodeAction, 'edit' | 'command'>,
  workspace: Workspace,
  connection: Connection,
): Promise<void> {
  if (edit && !(await connection.workspace.applyEdit(edit)).applied) return;
  if (command) await executeCommand(command.command, command.arguments?.[0], workspace, connection);
}

async function changeFiles(
  actions: readonly FileAction[],
  { clientCapabilities: editor }: Workspace,
  connection: Connection,
): Promise<void> {
  const canRename = editor.workspace?.workspaceEdit?.resourceOperations?.includes('rename');
  const operations: FileAction[] = [];
  const renames: RenameFile[] = [];
  for (const action of actions) {
    // When the editor moves a file, it keeps its tab and its unsaved text.
    if (action.kind === 'move' && canRename && !tryStat(action.to)) {
      renames.push(RenameFile.create(toUri(action.path), toUri(action.to)));
    } else operations.push(action);
  }
  await applyEdit({ operations });
  if (renames.length > 0) await connection.workspace.applyEdit({ documentChanges: renames });
  for (const { kind, path } of operations) {
    if (kind === 'create' && editor.window?.showDocument?.support) {
      await connection.window.showDocument({ uri: toUri(path), takeFocus: true });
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
  const document = (await workspace.getDocuments())
    .filter(isHookDocument)
    .find((open) => open.file.path === file);
  if (!document) throw new InputError(`${file} is no longer open.`);
  const change = createToggleEdit(document.set, { file, hook }, enabled);
  const operations = [createHookFileEdit(document.file, change)];
  const { warnings = [] } = await addWarnings({ operations }, document.file, document.set, hook);
  await applyEdit({ operations }, toBuffers(document, connection));
  for (const warning of warnings) {
    await connection.sendNotification(ShowMessageNotification.type, {
      type: MessageType.Warning,
      message: escapeNotification(warning),
    });
  }
}

async function ignoreRule(
  request: IgnoreRequest,
  workspace: Workspace,
  connection: Connection,
): Promise<void> {
  const open = (await workspace.getDocuments()).find(({ file }) => file.path === request.path);
  const operations = [createIgnoreEdit(request, workspace.getContext())];
  await applyEdit({ operations }, open && toBuffers(open, connection));
}

function toBuffers(document: CheckedDocument, connection: Connection): Buffers {
  let { text } = document.file;
  const edit = async (edits: TextEdit[]): Promise<void> => {
    const changes = { [document.buffer.uri]: toLspEdits(document, edits) };
    await connection.workspace.applyEdit({ changes });
    text = applyTextEdits(text, edits);
  };
  return new Map([[document.file.path, { getText: () => text, hasBom: false, edit }]]);
}
