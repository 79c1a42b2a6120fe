import { escapeControlCharacters, escapeNotification } from '../engine/index';

export { escapeNotification };

/** Escapes a user's text for a Quick Pick or the status bar, where `$(pwd)` would turn into an icon. */
export function escapeLabel(text: string): string {
  return escapeControlCharacters(text).replace(/\$\([\w~-]+\)/g, '\\$&');
}

/** Escapes a user's text for an input box, which draws both icons and links. */
export function escapePrompt(text: string): string {
  return escapeNotification(escapeLabel(text));
}
