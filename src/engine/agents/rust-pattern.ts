// Codex's matchers are patterns of Rust's regex crate. The bridge has no dependencies, so they are
// rewritten for JavaScript, as far as that matters for the ASCII names of tools.

const REPLACEMENTS: Readonly<Record<string, string>> = {
  '\\A': '^',
  '\\z': '$',
  '(?P<': '(?<',
  '[:alnum:]': 'A-Za-z0-9',
  '[:alpha:]': 'A-Za-z',
  '[:digit:]': '0-9',
  '[:lower:]': 'a-z',
  '[:upper:]': 'A-Z',
  '[:word:]': '\\w',
};

/** Throws for an invalid pattern. The flag `i` applies to the whole pattern, wherever it stands. */
export function compileRustPattern(pattern: string): RegExp {
  let flags = /\\p\{/i.test(pattern) ? 'u' : '';
  const source = pattern.replace(/\\.|\[:\w+:\]|\(\?(?:P<|<?[=!]|[imsuU-]+[:)])/g, (token) => {
    if (/^\(\?<?[=!]|^\\[1-9]/.test(token)) throw new SyntaxError(`Rust has no ${token}`);
    const [, given, end] = /^\(\?([imsuU-]+)([:)])$/.exec(token) ?? [];
    if (given === undefined) return REPLACEMENTS[token] ?? token;
    if (/^[^-]*i/.test(given) && !flags.includes('i')) flags += 'i';
    return end === ':' ? '(?:' : '';
  });
  return new RegExp(source, flags);
}
