// Every change to a user's files is described by these types, and made by `applyEdit`.
import type { TextEdit } from '../text/span';

/** One thing that the user asked for. It may touch several files, and happens whole or not at all. */
export interface WorkspaceEdit {
  /** `applyEdit` sorts these into a safe write order. Hook files keep the order given here. */
  operations: readonly FileOperation[];
  /** Set on the edit that `applyEdit` returns, whose operations are in the right order already. */
  isUndo?: boolean;
}

export type FileOperation = (
  FileAction | EditText | UpdateFile | WriteFile | DeleteFile | SetMode | FolderOperation
) & {
  /** A file that declares hooks is written after the scripts that it names. */
  isHookFile?: boolean;
};

/** The operations that are plain JSON, so that a quick fix can send them to an editor and back. */
export type FileAction =
  /** Fails if the file exists with different text. */
  | { kind: 'create'; path: string; text: string; executable?: boolean }
  /** Fails if the destination exists. */
  | { kind: 'move'; path: string; to: string }
  | { kind: 'make-executable'; path: string }
  | { kind: 'save-as-utf8'; path: string }
  | { kind: 'convert-line-ends'; path: string }
  | { kind: 'prepend'; path: string; text: string };

/** Changes a text file, or its unsaved buffer. `edit` is given the text once the file is locked. */
export interface EditText {
  kind: 'edit';
  path: string;
  /** The text to start from if the file doesn't exist. */
  emptyText: string;
  edit(text: string): TextEdit[];
}

/** A text file's whole content. Null stands for a file that doesn't exist. */
export type FileContent = { text: string; hasBom: boolean } | null;

/** Like `EditText`, for a change on disk that may also delete the file or drop its byte order mark. */
interface UpdateFile {
  kind: 'update';
  path: string;
  update(current: FileContent): FileContent | Promise<FileContent>;
  /** By default a file keeps its mode. */
  mode?: number;
}

export interface WriteFile extends Precondition {
  kind: 'write';
  path: string;
  bytes: Uint8Array;
  /** By default a file keeps its mode. */
  mode?: number;
}

export interface DeleteFile extends Precondition {
  kind: 'delete';
  path: string;
}

interface Precondition {
  /** The edit fails unless the file has these bytes or already has the new ones. Null means no file. */
  expected?: Uint8Array | null;
  /** Lets an undo replace a file that the edit itself made read-only. */
  allowReadOnly?: boolean;
}

interface SetMode {
  kind: 'set-mode';
  path: string;
  mode: number;
}

type FolderOperation =
  /** Only for an empty folder, or one that needs a mode. Writing a file creates its parent folders. */
  | { kind: 'create-folder'; path: string; mode?: number }
  /** Does nothing if the folder isn't empty. */
  | { kind: 'delete-folder'; path: string };
