import type { Position, Range, TextEdit as LspTextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import {
  checkFile,
  CONFIGURED_SYSTEMS,
  getEnd,
  getSystem,
  loadHookSet,
  openDataFile,
  openForEditor,
  type CheckedDataFile,
  type Context,
  type HookFile,
  type HookSet,
  type HookSystem,
  type Finding,
  type Span,
  type TextEdit,
} from '../engine/index';

/** An editor's buffer, loaded and checked as a hook file. Most features start from one. */
export interface HookDocument {
  buffer: TextDocument;
  file: HookFile;
  set: HookSet;
  system: HookSystem;
  findings: Finding[];
}

/** The same for a project file or a policy. Its set is the workspace's. */
export interface DataDocument extends Omit<HookDocument, 'file' | 'system'> {
  file: CheckedDataFile;
}

export type CheckedDocument = HookDocument | DataDocument;

export function isHookDocument(document: CheckedDocument): document is HookDocument {
  return 'system' in document;
}

const BOM = '\uFEFF';

/** Null for a buffer that isn't a file, such as a revision in a diff. */
export function toPath(uri: string): string | null {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : null;
}

export function toUri(path: string): string {
  return URI.file(path).toString();
}

/** Most editors strip a byte order mark, but some send it. The engine's spans leave it out. */
function getBomLength(buffer: TextDocument): number {
  return buffer.getText().startsWith(BOM) ? BOM.length : 0;
}

export function getTextsByPath(buffers: readonly TextDocument[]): Map<string, string> {
  return new Map(
    buffers.flatMap((buffer) => {
      const path = toPath(buffer.uri);
      return path === null ? [] : [[path, buffer.getText().slice(getBomLength(buffer))]];
    }),
  );
}

/** `context.unsaved` holds the buffer's text. Null if no hook system owns the file. */
export async function openDocument(
  buffer: TextDocument,
  context: Context,
): Promise<HookDocument | null> {
  const path = toPath(buffer.uri);
  const opened = path === null ? null : await openForEditor(path, context);
  if (!opened) return null;
  const { file, set } = opened;
  const { findings } = checkFile(file, set);
  return { buffer, file, set, findings, system: getSystem(file.system) };
}

/** As `openDocument`. Null unless the file is a project file or a policy. */
export async function openDataDocument(
  buffer: TextDocument,
  context: Context,
  check?: typeof checkFile,
): Promise<DataDocument | null> {
  const path = toPath(buffer.uri);
  const file = path === null ? null : await openDataFile(path, context, { check });
  if (!file) return null;
  const set = await loadHookSet(context, CONFIGURED_SYSTEMS);
  return { buffer, file, set, findings: file.report.findings };
}

export function toOffset({ buffer }: CheckedDocument, position: Position): number {
  return Math.max(0, buffer.offsetAt(position) - getBomLength(buffer));
}

export function toRange({ buffer }: CheckedDocument, span: Span): Range {
  const shift = getBomLength(buffer);
  return {
    start: buffer.positionAt(span.offset + shift),
    end: buffer.positionAt(getEnd(span) + shift),
  };
}

export function toLspEdits(document: CheckedDocument, edits: readonly TextEdit[]): LspTextEdit[] {
  return edits.map((edit) => ({ range: toRange(document, edit), newText: edit.content }));
}

/** An offset at either end counts as inside. */
export function containsOffset(span: Span | null, offset: number): span is Span {
  return span !== null && span.offset <= offset && offset <= getEnd(span);
}
