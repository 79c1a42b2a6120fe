// The matchers and replies that Go's libraries and Hookbench both judge.

import fc from 'fast-check';

export const TOOL_NAMES = ['', 'a', 'A', 'ab', 'a_b', '1', '-', 'é', 'a\nb'];

const UNICODE_CLASSES = `L l LC Lc lc Lu LU Nd Cn Any ANY Assigned ASCII Ascii ascii A_S-CII Latin
  latin Greek Common Old_Italic olditalic SignWriting Nko Unknown Letter letter Cased_Letter
  Lowercase_Letter lowercaseletter Uppercase_Letter Titlecase_Letter Modifier_Letter Other_Letter
  Mark Combining_Mark Nonspacing_Mark Spacing_Mark Enclosing_Mark Number Decimal_Number digit
  Letter_Number Other_Number Punctuation punct Connector_Punctuation Dash_Punctuation
  Open_Punctuation Close_Punctuation Initial_Punctuation Final_Punctuation Other_Punctuation Symbol
  Math_Symbol Currency_Symbol Modifier_Symbol Other_Symbol Separator Space_Separator Line_Separator
  Paragraph_Separator Other Control cntrl Format Surrogate Private_Use Unassigned Alphabetic Alpha
  Lowercase Uppercase Dash Math Emoji Emoji_Modifier Extended_Pictographic Hex_Digit ASCII_Hex_Digit
  Quotation_Mark Terminal_Punctuation White_Space L& IsLatin Script=Latin constructor`.split(/\s+/);

const PATTERNS = String.raw`(?P<n>a)(?P<n>b) (?<n>a)|(?<n>ab) (?P<n>a)(?<n>b) (?<constructor>a)
  (?<__proto__>a) (?<1>a) (?<>a) (?<é>a) (?<a-b>a) (?P<n (?P=n) (?'n'a) (?<n>a)|[(?<n>]
  (?<n>a)|\Q(?<n>\E \(?<n>a|(?<n>a) \Q\p{Letter}\E \\p{Letter} [\p{Letter}_]+ [^\p{ASCII}]
  \P{Letter} \p{^Letter} \P{^ascii} (?i)\p{Uppercase_Letter} \pL \pl \pN \p \p{ \p{} \p{^}
  (?=a)a (?!b)a (?<=a)b (?<!a)b (a)\1 (?>a) a++ a*+ a** a*? a{2}{3} a{1000} a{1001} a{,2} a{2,1}
  a{01} (?i)AB (?i:A)b (?-i)a (?s)a.b (?m)a$\n^b (?U)a+ (?x)a (?#c)a (?) (?-) (?i \Aa\z a\Z \Ga \h
  \R \K \C \e \_ \- \é \x61 \x{61} \x{110000} \x6 \u0061 \141 \0 \8 \cA \N \ba\b a\Bb \d \w+ \S+
  [[:alpha:]] [[:^alpha:]] [[:word:]]+ [[:nope:]] [:alpha:] [] [^] []a] [a-] [b-a] [a-b-c] [\w-a]
  [a-\w] [\b] [a&&b] \Qa \E`.split(/\s+/);

export function getMatcherCases(count = 600, seed = 1): string[] {
  const pieces = String.raw`a a b A _ - é . .* * + ? | ( ) (?: (?i) (?<n> (?P<n> [ [^ ] ^ $ { } {2}
    {0,1} \ \w \d \b \Q \E \pL \p{Letter} [:alpha:]`.split(/\s+/);
  const random = fc.string({ unit: fc.constantFrom(...pieces), minLength: 1, maxLength: 6 });
  const classes = UNICODE_CLASSES.map((name) => `\\p{${name}}`);
  const sampled = fc.sample(random, { numRuns: count, seed, unbiased: true });
  return [...new Set([...PATTERNS, ...classes, ...sampled])];
}

const REPLY_KEYS = `decision reason overwrite permissionOverrides permission_overrides allowTool
  allow_tool denyReason deny_reason Decision AllowTool allowtool deny_Reason [reason] @type
  __proto__ re\\u0061son`.split(/\s+/);
const VALUES = String.raw`null true "true" 1 "" "a" [] ["a"] [null] [1] {}`.split(' ');
const ODD_VALUES = String.raw`1e308 1e309 1e999 -1e999 1e-999 1.0 1E+2 9007199254740993 01 1. .5 +1
  1e NaN Infinity "NaN" "\ud800" "\udc00" "\ud800a" "\udc00\ud800" "\ud83d\ude00" "😀" "\ufffd"
  "\u0000" "\/" "\x41" "\'" 'a' [1e999] ["\ud800"] [1,] {"\ud800":1} {"":1} {"a":1,"a":1}
  {"a":1,"A":1} {"a":null} {"__proto__":1} {"a":1,} {"@type":"a"}`.split(/\s+/);

export function getReplyCases(): string[] {
  const gaps = [...'\t\r\n\f\v\0\xA0\uFEFF', '/**/'];
  const replies = [
    ...REPLY_KEYS.flatMap((key) => VALUES.map((value) => `{"${key}":${value}}`)),
    ...ODD_VALUES.flatMap((value) => [`{"overwrite":{"a":${value}}}`, `{"reason":${value}}`]),
    ...gaps.flatMap((gap) => [`{${gap}}`, `{"reason":"${gap}"}`]),
    '{"overwrite":{"\\ud800":1}}',
    '{"permissionOverrides":["\\ud800"]}',
    '{"reason":"a","reason":"a"}',
    '{"reason":null,"reason":"a"}',
    '{"reason":"a","reason":null}',
    '{"reason":null,"reason":null}',
    '{"allowTool":true,"allow_tool":true}',
    '{"allowTool":null,"allow_tool":true}',
    ...['{}{}', '{},', '{', '[]', 'null', '"a"', '\uFEFF{}'],
  ];
  return [...new Set(replies)];
}
