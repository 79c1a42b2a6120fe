import { escapeControlCharacters, truncate } from '../../engine/index';
import type { Excerpt } from '../../webview/replay/protocol';

/** A page stays quick with this much of each text. The whole opens in an editor. */
export const EXCERPT_LENGTH = 10_000;

/** The start of a text, with its lines kept and every other control character spelt out. */
export function startOf(text: string): string {
  return truncate(text, EXCERPT_LENGTH).split(/\r?\n/).map(escapeControlCharacters).join('\n');
}

export function excerptOf({ title, text }: { title: string; text: string }): Excerpt {
  return {
    title: escapeControlCharacters(title),
    text: startOf(text).replace(/\n$/, ''),
    wholeSize: text.length > EXCERPT_LENGTH ? formatSize(Buffer.byteLength(text)) : null,
  };
}

function formatSize(bytes: number): string {
  const kilobytes = Math.round(bytes / 1024);
  return kilobytes < 1024 ? `${kilobytes} KB` : `${Number((kilobytes / 1024).toFixed(1))} MB`;
}
