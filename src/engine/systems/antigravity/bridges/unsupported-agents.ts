// Recognizes the hook files of agents whose protocols the bridge doesn't speak.

import { basename, dirname } from 'node:path';
import { isJsonObject } from '../../../text/json';
import type { ParsedHandler } from './source-file';

interface UnsupportedAgent {
  title: string;
  /** The folder of its hook file, or the one above. */
  folder: RegExp;
  isOwnHandler?(handler: ParsedHandler): boolean;
}

/** Copilot and Cursor share event names such as `preToolUse`, so Copilot's own marks go first. */
const UNSUPPORTED_AGENTS: readonly UnsupportedAgent[] = [
  {
    title: 'GitHub Copilot',
    folder: /^\.(github|copilot)$/,
    isOwnHandler: ({ event, definition }) =>
      /^(userPromptSubmitted|errorOccurred|agentStop)$/.test(event) ||
      (isJsonObject(definition) &&
        !('command' in definition) &&
        ('bash' in definition || 'powershell' in definition)),
  },
  {
    title: 'Cursor',
    folder: /^\.cursor(-plugin)?$/,
    isOwnHandler: ({ event }) =>
      /^((before|after)[A-Z]\w+(Execution|File|Edit|Prompt|Response|Thought)|beforeReadFile|afterFileEdit|(pre|post)ToolUse|session(Start|End)|stop)$/.test(
        event,
      ),
  },
  {
    title: 'Windsurf',
    folder: /^\.?windsurf$/,
    isOwnHandler: ({ event }) =>
      /^(pre|post)_(run_command|(read|write)_code|mcp_tool_use|user_prompt)$/.test(event),
  },
  { title: 'Factory Droid', folder: /^\.factory$/ },
  { title: 'Kiro', folder: /^\.kiro$/ },
];

/** The agent's title, by the file's folder, or else by the shape of all its handlers. */
export function findUnsupportedAgent(
  path: string,
  handlers: readonly ParsedHandler[],
): string | null {
  const parent = basename(dirname(path));
  const folder = parent === 'hooks' ? basename(dirname(dirname(path))) : parent;
  // One miscased event among Claude Code's doesn't make the file another agent's.
  const hasClaudeShape = handlers.some(
    ({ event, definition }) =>
      /^[A-Z]/.test(event) && isJsonObject(definition) && 'command' in definition,
  );
  const agent =
    UNSUPPORTED_AGENTS.find((it) => it.folder.test(folder)) ??
    UNSUPPORTED_AGENTS.find(
      (it) => !hasClaudeShape && handlers.some((handler) => it.isOwnHandler?.(handler)),
    );
  return agent?.title ?? null;
}
