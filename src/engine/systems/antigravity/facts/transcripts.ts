// Where Antigravity stores transcripts, and the markers and messages that they contain.

/** The folders under `~/.gemini` of the app, the command line and the IDE. */
export const PRODUCT_FOLDERS = ['antigravity', 'antigravity-cli', 'antigravity-ide'] as const;
export const CONVERSATIONS_FOLDER = 'brain';
export const LOGS_FOLDER = ['.system_generated', 'logs'] as const;
export const FULL_TRANSCRIPT = 'transcript_full.jsonl';
export const COMPACT_TRANSCRIPT = 'transcript.jsonl';

export const PROMPT_ROW = 'USER_INPUT';
export const PLANNER_ROW = 'PLANNER_RESPONSE';

/** The compact file truncates a value at about 2 KB, so a shorter value is complete. */
export const MIN_TRUNCATED_BYTES = 1500;
export const TRUNCATION_MARKER = /\n?<truncated[^>\n]*>$/;

/** Antigravity's error message for a call that a hook denied, or blocked by failing. */
export const STOPPED_BY_HOOK =
  /denied by pre-tool hook|pre-tool hook execution failure|unsupported hook decision|jsonhook__[^\n]{0,300}?_PreToolUse_\d/;
/** Of those markers, the one for a denial. The others mean that a hook failed. */
export const DENIED_BY_HOOK = 'denied by pre-tool hook';
/** The error message for a call that passed the hooks, but failed the permission check. */
export const REFUSED_BY_USER =
  /permission check failed|\buser (has )?(denied|rejected|declined|refused|cancell?ed)|(denied|rejected|declined|refused|cancell?ed) by (the )?user\b/i;

/** A prompt, without the tags and the metadata that Antigravity may put around it. */
export function extractPrompt(text: string): string {
  const [, after = text] = text.split('<USER_REQUEST>', 2);
  return (after.split('</USER_REQUEST>', 1)[0] ?? '').trim();
}
