// Keeps users' text as text in each place where a CI service would read it as syntax.
import { escapeControlCharacters } from '../../engine/index';

/** The part of a workflow command that follows `::`. */
export function escapeCommandMessage(text: string): string {
  return text.replace(/[%\r\n]/g, encodeURIComponent);
}

/** The value of a workflow command's property, such as `file` or `title`. */
export function escapeCommandProperty(text: string): string {
  return text.replace(/[%\r\n:,]/g, encodeURIComponent);
}

/** GitHub's runner obeys `::` at the start of a line, even if indented, and `##[` anywhere in it. */
export function escapeLogText(text: string): string {
  return text.replace(/^([^\S\r\n]*):(?=:)/gm, '$1:\u200B').replaceAll('##[', '##\u200B[');
}

/** One line of GitHub's Markdown, which is also safe in a table's cell. */
export function escapeMarkdown(text: string): string {
  return (
    escapeControlCharacters(text)
      // GitHub finds addresses, mentions, references and emoji after it has read the backslashes.
      .replace(/[@#:](?=[\w/+-])|\bwww(?=\.)/gi, '$&\u200B')
      .replace(/[!-/:-@[-`{-~]/g, '\\$&')
  );
}

/**
 * SARIF reads `[text](target)` as a link, `{0}` as a placeholder and `{{` as a brace. Many viewers
 * show escapes as they are, so a message with none of those is left alone.
 */
export function escapeSarifMessage(text: string): string {
  const unlinked = text.includes('](') ? text.replace(/[\\[\]]/g, '\\$&') : text;
  return /\{\d+\}|\{\{|\}\}/.test(text) ? unlinked.replace(/[{}]/g, '$&$&') : unlinked;
}
