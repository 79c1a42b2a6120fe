import { extname } from 'node:path';

// The group is a string or an escape, in which a comment's mark is only a character.
const KEPT = String.raw`\\.|"(?:[^"\\\n]|\\.)*"?|'(?:[^'\\\n]|\\.)*'?`;
const SLASH_COMMENTS = new RegExp(
  String.raw`(${KEPT}|\x60[^\x60]*\x60?)|//.*|/\*[^]*?(?:\*/|$)`,
  'g',
);
const HASH_COMMENTS = new RegExp(String.raw`(${KEPT})|(?<!\S)#.*`, 'g');
const DOCSTRINGS = /(?<=(?:^|:\r?\n)\s{0,80})(?:"{3}[^]*?(?:"{3}|$)|'{3}[^]*?(?:'{3}|$))/g;

/** A script's text without its comments, as far as that can be told without parsing it. */
export function stripComments(text: string, path: string): string {
  const extension = extname(path);
  const code = text.replace(
    /^\.[mc]?[jt]s$/.test(extension) ? SLASH_COMMENTS : HASH_COMMENTS,
    '$1',
  );
  return extension === '.py' ? code.replace(DOCSTRINGS, '') : code;
}
