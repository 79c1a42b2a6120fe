import type { Position, Range, TextEdit as LspTextEdit } from 'vscode-languageserver';
import type { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import {
  checkFile,
  getEnd,
  getSystem,
  openForEditor,
  type Context,
  type HookFile,
  type HookSet,
  type HookSystem,
  type Finding,
  type Span,
  type TextEdit,
} from '../engine/index';

/** An editor's buffer, loaded as the host would load it. Every feature starts from one. */
export interface HookDocument {
  buffer: TextDocument;
  file: HookFile;
  set: HookSet;
  system: HookSystem;
  findings: Finding[];
}

const BOM = '\uFEFF';

/** Null for a buffer that is no file, such as a revision in a diff. */
export function pathOf(uri: string): string | null {
  const parsed = URI.parse(uri);
  return parsed.scheme === 'file' ? parsed.fsPath : null;
}

export function uriOf(path: string): string {
  return URI.file(path).toString();
}

/** Most editors take a byte order mark off, but some send it. The engine's spans leave it out. */
function bomLength(buffer: TextDocument): number {
  return buffer.getText().startsWith(BOM) ? BOM.length : 0;
}

export function textsByPath(buffers: readonly TextDocument[]): Map<string, string> {
  return new Map(
    buffers.flatMap((buffer) => {
      const path = pathOf(buffer.uri);
      return path === null ? [] : [[path, buffer.getText().slice(bomLength(buffer))]];
    }),
  );
}

/** `context.unsaved` holds the buffer's text. Null if the file is no hook system's business. */
export async function openDocument(
  buffer: TextDocument,
  context: Context,
): Promise<HookDocument | null> {
  const path = pathOf(buffer.uri);
  const opened = path === null ? null : await openForEditor(path, context);
  if (!opened) return null;
  const { file, set } = opened;
  const { findings } = checkFile(file, set);
  return { buffer, file, set, findings, system: getSystem(file.system) };
}

export function offsetOf({ buffer }: HookDocument, position: Position): number {
  return Math.max(0, buffer.offsetAt(position) - bomLength(buffer));
}

export function rangeOf({ buffer }: HookDocument, span: Span): Range {
  const shift = bomLength(buffer);
  return {
    start: buffer.positionAt(span.offset + shift),
    end: buffer.positionAt(getEnd(span) + shift),
  };
}

export function editsOf(document: HookDocument, edits: readonly TextEdit[]): LspTextEdit[] {
  return edits.map((edit) => ({ range: rangeOf(document, edit), newText: edit.content }));
}

/** A cursor at either end counts. */
export function touches(span: Span | null, offset: number): span is Span {
  return span !== null && span.offset <= offset && offset <= getEnd(span);
}
