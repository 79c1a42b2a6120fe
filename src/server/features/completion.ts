import type { CompletionItem, Position } from 'vscode-languageserver';
import { toOffset, type HookDocument } from '../document';
import type { Settings } from '../settings';
import { findStringValue } from '../string-value';
import { getKeyCompletions } from './key-completion';
import { getPathCompletions } from './path-completion';
import { getToolCompletions } from './tool-completion';

export const COMPLETION_TRIGGERS = ['"', '|', '/'];

/** Accepting any of them leaves a file that loads still loading, with all its hooks. */
export function getCompletions(
  document: HookDocument,
  position: Position,
  settings: Settings,
): CompletionItem[] {
  const offset = toOffset(document, position);
  const string = findStringValue(document, offset);
  if (string?.key === 'matcher') return getToolCompletions(document, string, offset);
  if (string?.key === 'command') return getPathCompletions(document, string, offset, settings);
  return getKeyCompletions(document, offset);
}
