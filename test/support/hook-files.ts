// The contents of hook files. It imports nothing, so the editor tests need not load the engine.

export const WORKSPACE_HOOKS = '.agents/hooks.json';
export const GLOBAL_HOOKS = '~/.gemini/config/hooks.json';

/** A hook with one handler, in the shape that its event takes. */
export function on(
  event: string,
  command: string,
  more: { matcher?: string; timeout?: number } = {},
) {
  const { matcher, ...rest } = more;
  const handler = { command, ...rest };
  return { [event]: [event.endsWith('ToolUse') ? { matcher, hooks: [handler] } : handler] };
}

/** A shell command that prints exactly this text, or this value as JSON. */
export function prints(reply: string | object) {
  const text = typeof reply === 'string' ? reply : JSON.stringify(reply);
  return `printf %s '${text.replaceAll("'", `'\\''`)}'`;
}
