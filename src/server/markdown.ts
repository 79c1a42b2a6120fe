import { MarkupKind, type MarkupContent } from 'vscode-languageserver';
import { escapeControlCharacters } from '../engine/index';
import { toUri } from './document';

/** Escapes text that may come from a user's file, so that it can't become a link or an image. */
export function escapeMarkdown(text: string): string {
  return escapeControlCharacters(text).replace(/[!-/:-@[-`{-~]/g, '\\$&');
}

/** A user's value as code. The fence is longer than any run of backticks inside it. */
export function formatCode(text: string): string {
  const runs = text.match(/`+/g) ?? [];
  if (runs.length === 0) return `\`${escapeControlCharacters(text) || ' '}\``;
  const fence = '`'.repeat(runs.reduce((most, run) => Math.max(most, run.length), 0) + 1);
  return `${fence} ${escapeControlCharacters(text)} ${fence}`;
}

export function formatFileLink(label: string, path: string): string {
  return `[${label}](${toUri(path)})`;
}

export function joinParagraphs(...texts: (string | null | false)[]): MarkupContent {
  return { kind: MarkupKind.Markdown, value: texts.filter(Boolean).join('\n\n') };
}

/** An escaped character, a code span, emphasis, or either end of a link around a code span. */
const MARKUP = /\\([!-/:-@[-`{-~])|(`+)(?!`)(.*?[^`])\2(?!`)|\*+|\[(?=`)|(?<=`)\]\(\S*?\)/g;

/** Reads the Markdown that this file and the schemas write, not Markdown in general. */
export function toPlainText(markdown: string): string {
  return markdown.replace(
    MARKUP,
    (_, escaped?: string, _fence?: string, code?: string) =>
      escaped ?? code?.replace(/^ (.+) $/, '$1') ?? '',
  );
}
