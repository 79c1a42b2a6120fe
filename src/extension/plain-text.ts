import { escapeControlCharacters, escapeNotification } from '../engine/index';

export { escapeNotification };

/** A user's text for a Quick Pick or the status bar, where `$(pwd)` would turn into an icon. */
export function plainLabel(text: string): string {
  return escapeControlCharacters(text).replace(/\$\([\w~-]+\)/g, '\\$&');
}

/** A user's text for an input box, which draws both icons and links. */
export function plainPrompt(text: string): string {
  return escapeNotification(plainLabel(text));
}
