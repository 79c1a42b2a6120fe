import {
  Range,
  type ClientCapabilities,
  type Location,
  type LocationLink,
  type Position,
} from 'vscode-languageserver';
import { getHandlers, getScripts, isFile } from '../../engine/index';
import { toOffset, toRange, containsOffset, toUri, type HookDocument } from '../document';

const FILE_START = Range.create(0, 0, 0, 0);

/** The script under the cursor; from elsewhere in a command, all of its scripts. */
export function getDefinitions(
  document: HookDocument,
  position: Position,
  editor: ClientCapabilities,
): Location[] | LocationLink[] {
  const offset = toOffset(document, position);
  const scripts = getHandlers([document.file])
    .filter(({ handler }) => containsOffset(handler.commandSpan, offset))
    .flatMap((ref) => getScripts(ref, document.set.context));
  const pointedAt = scripts.filter(({ span }) => containsOffset(span, offset));
  const targets = (pointedAt.length > 0 ? pointedAt : scripts).filter(({ path }) => isFile(path));
  if (!editor.textDocument?.definition?.linkSupport) {
    return targets.map(({ path }) => ({ uri: toUri(path), range: FILE_START }));
  }
  return targets.map(({ path, span }) => ({
    originSelectionRange: toRange(document, span),
    targetUri: toUri(path),
    targetRange: FILE_START,
    targetSelectionRange: FILE_START,
  }));
}
