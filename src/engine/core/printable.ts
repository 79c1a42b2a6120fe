// Control characters can drive a terminal, and the direction marks can reorder what is read.
const UNPRINTABLE = /(?!\t)[\p{Cc}\u2028\u2029\u202A-\u202E\u2066-\u2069\uFEFF]/gu;
const SHORT_ESCAPES: Record<string, string> = { '\n': '\\n', '\r': '\\r' };

/** A user's text as one harmless line, with each control character spelt out. */
export function escapeControlCharacters(text: string): string {
  return text.replace(
    UNPRINTABLE,
    (character) =>
      SHORT_ESCAPES[character] ?? `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`,
  );
}

/** A user's text for an editor's notification, where `[text](command:id)` would turn into a link. */
export function escapeNotification(text: string): string {
  return escapeControlCharacters(text).replaceAll('](', ']\u200B(');
}
