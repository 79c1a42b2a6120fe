import type { CodeLens, Command } from 'vscode-languageserver';
import type { Hook } from '../../engine/index';
import { COMMANDS, type HookTarget } from '../commands';
import { toRange, type HookDocument } from '../document';
import type { Settings } from '../settings';

export function getCodeLenses(document: HookDocument, settings: Settings): CodeLens[] {
  return document.file.hooks.flatMap((hook) => {
    const target: HookTarget = { file: hook.file, hook: hook.name };
    const commands = [getReplayCommand(hook, settings), getToggleCommand(hook, document)];
    return commands
      .filter((command) => command !== null)
      .map((command) => ({
        range: toRange(document, hook.span),
        command: { ...command, arguments: [target] },
      }));
  });
}

function getReplayCommand(
  { handlers, isRecorder }: Hook,
  { hasExtension }: Settings,
): Command | null {
  const canReplay = hasExtension && handlers.length > 0 && !isRecorder;
  return canReplay ? { title: 'Replay', command: COMMANDS.replay } : null;
}

function getToggleCommand({ enabled }: Hook, { system }: HookDocument): Command | null {
  if (enabled === null || !system.editing?.kinds.includes('set-enabled')) return null;
  return enabled
    ? { title: 'Disable', command: COMMANDS.disable }
    : { title: 'Enable', command: COMMANDS.enable };
}
