/** The folders under `~/.gemini` of the app, the command line and the IDE. */
export const FLAVOURS = ['antigravity', 'antigravity-cli', 'antigravity-ide'] as const;
export const CONVERSATIONS_FOLDER = 'brain';
export const LOGS_FOLDER = ['.system_generated', 'logs'] as const;
export const FULL_TRANSCRIPT = 'transcript_full.jsonl';
export const COMPACT_TRANSCRIPT = 'transcript.jsonl';

export const PROMPT_ROW = 'USER_INPUT';
export const PLANNER_ROW = 'PLANNER_RESPONSE';

/** The compact file cuts a value at about 2 KB. One shorter than this was not cut. */
export const SHORTEST_CUT_BYTES = 1500;
export const CUT_MARK = /\n?<truncated[^>\n]*>$/;

/** Antigravity's error message for a call that a hook denied, or blocked by failing. */
export const STOPPED_BY_HOOK =
  /denied by pre-tool hook|unsupported hook decision|jsonhook__[^\n]{0,300}?_PreToolUse_\d/;
/** A call that the hooks let through, and that the permission check then refused. */
export const REFUSED_BY_USER = /permission check failed|user denied/i;

/** A prompt, without the tags and the metadata that Antigravity may put around it. */
export function extractPrompt(text: string): string {
  const [, after = text] = text.split('<USER_REQUEST>', 2);
  return (after.split('</USER_REQUEST>', 1)[0] ?? '').trim();
}
