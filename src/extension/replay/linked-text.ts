// Prepares a hook's output for the page: shortened, escaped, and with its places in files found.
import {
  escapeControlCharacters,
  findLocations,
  getOutputFolders,
  truncate,
  type Context,
  type LocationLink,
  type Step,
} from '../../engine/index';
import type { Excerpt } from '../../webview/replay/protocol';

/** Longer texts would slow the page down, so they are truncated, and open in full in an editor. */
export const EXCERPT_LENGTH = 10_000;

export type Linker = (text: string) => LocationLink[];

export function createLinker(step: Step | undefined, context: Context): Linker {
  return (text) => findLocations(text, getOutputFolders(step, context), context.home);
}

/** The start of a text, with its lines kept and every other control character escaped. */
export function truncateForPage(text: string): string {
  return truncate(text, EXCERPT_LENGTH).split(/\r?\n/).map(escapeControlCharacters).join('\n');
}

export function createExcerpt({ title, text }: Step['details'][number], link: Linker): Excerpt {
  const shown = truncateForPage(text).replace(/\n$/, '');
  return {
    title: escapeControlCharacters(title),
    text: shown,
    links: link(shown),
    fullSize: text.length > EXCERPT_LENGTH ? formatSize(Buffer.byteLength(text)) : null,
  };
}

function formatSize(bytes: number): string {
  const kilobytes = Math.round(bytes / 1024);
  return kilobytes < 1024 ? `${kilobytes} KB` : `${Number((kilobytes / 1024).toFixed(1))} MB`;
}
