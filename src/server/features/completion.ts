import type { CompletionItem, Position } from 'vscode-languageserver';
import { toOffset, type HookDocument } from '../document';
import { getKeyService } from '../key-schema';
import type { Settings } from '../settings';
import { findStringValue } from '../string-value';
import { getHookCompletions } from './hook-completion';
import { getPathCompletions } from './path-completion';
import { getToolCompletions } from './tool-completion';

export const COMPLETION_TRIGGERS = ['"', '|', '/'];

export async function getCompletions(
  document: HookDocument,
  position: Position,
  settings: Settings,
): Promise<CompletionItem[]> {
  const offset = toOffset(document, position);
  const string = findStringValue(document, offset);
  if (string?.key === 'matcher') return getToolCompletions(document, string, offset);
  if (string?.key === 'command') return getPathCompletions(document, string, offset);

  const keys = getKeyService(document, settings);
  const list = await keys?.service.doComplete(document.buffer, position, keys.parsed);
  // The items' commands exist only in VS Code, and other editors would send them to this server.
  const items = (list?.items ?? []).map((item) => ({ ...item, command: undefined }));
  return [...items, ...getHookCompletions(document, offset)];
}
