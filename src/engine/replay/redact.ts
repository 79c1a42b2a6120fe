import { isJsonObject, mapStrings, type JsonValue } from '../text/json';

export const REDACTED = '[REDACTED]';

type Range = readonly [start: number, end: number];

/** secretlint compares each finding with every other, so a long text is given to it in overlapping chunks. */
const CHUNK_LENGTH = 48 * 1024;
const MAX_SECRET_LENGTH = 16 * 1024;

const SECRET_WORD = String.raw`(?:pass(?:word|wd|phrase)|secret|token|credentials?|(?:api|access|private|secret|signing|encryption|master|account|license)[_-]?key|[_-](?:pass|pwd))(?:[_-]?key(?:_base)?)?(?:[_-](?:prod|production|staging|dev|test|live|value|\d{1,2}))?`;
const SECRET_KEY = new RegExp(`(?:${SECRET_WORD}|^authorization|^cookie)$`, 'i');
/** A quoted value. One such as "$TOKEN" names a variable and is not itself a secret. */
const QUOTED = String.raw`\\?"(?!\$)((?:[^"\\\n]|\\[^"\n]){1,4096})|'(?!\$\{?[A-Z_]+\}?')([^'\n]{1,4096})`;
const VALUE = String.raw`(?:${QUOTED}|(?![$={[(<>])([^\s"'\\;&|,)]+))`;
/** `=`, `:`, `:=` or `=>`, perhaps after a declared type. */
const ASSIGNMENT = String.raw`(?:\\?["'])?\]?[ \t]{0,40}(?:: ?(?:str|string) ?=|:=|=>|[=:])[ \t]{0,40}`;

/** What secretlint misses. Each pattern's only matching group is the secret. */
const PATTERNS = [
  new RegExp(`${SECRET_WORD}${ASSIGNMENT}${VALUE}`, 'dgi'),
  // A name in capitals is an environment variable, and one that ends in _KEY is likely a secret.
  new RegExp(`[A-Z]_KEY${ASSIGNMENT}${VALUE}`, 'dg'),
  // A line of a settings file. Its value may contain characters that would end a shell word.
  new RegExp(
    String.raw`^[ \t]{0,40}[\w.-]{0,60}${SECRET_WORD}(?:=|: )(?![$={[(<>"'])(\S*[^\s,;])\r?$`,
    'dgim',
  ),
  new RegExp(String.raw`(?:--[a-z-]{0,30}|\baws_[a-z_]{0,30})${SECRET_WORD} (?!-)${VALUE}`, 'dgi'),
  new RegExp(String.raw`${SECRET_WORD}>([^<>\s]{1,4096})</`, 'dgi'),
  new RegExp(
    String.raw`\b(?:(?:mysql|mariadb)\w{0,8} [^\n;&|]{0,200}?(?<= )-p|(?:sshpass|docker login[^\n;&|]{0,200}?) -p ?)${VALUE}`,
    'dg',
  ),
  /\bBearer[ \t]{1,8}([\w.~+/=-]{8,})/dgi,
  /\bAuthorization["']?:[ \t]{0,8}["']?(?:Basic|Token|Digest) ([\w.~+/=-]+)/dgi,
  /\bCookie: ([^\n"']+)/dgi,
  /:\/\/[^\s:/@]{0,256}:(?!\$)([^\s/]{1,256})@/dg,
  /\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?[^\s:]{1,256}:(?!\$)([^\s"']+)/dg,
  /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+|AIza[\w-]{35}|(?:AKIA|ASIA)[A-Z0-9]{16}|(?:sk-|[sr]k_live_|gh[pousr]_|glpat-|ya29\.)[\w-]{20,})/dg,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([\w\s+/=\\:,]+)/dg,
];

/** A copy with each secret that can be recognised replaced, in every string at every depth. */
export async function redactSecrets<T extends JsonValue>(value: T): Promise<T> {
  const hidden = redactByKey(value) as T;
  const texts: string[] = [];
  mapStrings(hidden, (text) => (texts.push(text), text));
  // The strings are joined into one document, since each secretlint call is slow to start.
  const found = await findSecretlintRanges(texts.join('\n'));
  let [offset, next] = [0, 0];
  return mapStrings(hidden, (text) => {
    const ranges = findPatternRanges(text);
    for (let range = found[next]; range && range[0] < offset + text.length; range = found[++next]) {
      ranges.push([Math.max(0, range[0] - offset), range[1] - offset]);
    }
    offset += text.length + 1;
    return redactRanges(text, ranges);
  });
}

function redactByKey(value: JsonValue): JsonValue {
  if (Array.isArray(value)) return value.map(redactByKey);
  if (!isJsonObject(value)) return value;
  // Variables and headers are often listed as { name, value }.
  const label = value.name ?? value.key;
  const isSecret = (key: string): boolean =>
    SECRET_KEY.test(key === 'value' && typeof label === 'string' ? label : key);
  return Object.fromEntries(
    Object.entries(value).map(([key, member]) => [
      key,
      member && typeof member === 'string' && isSecret(key) ? REDACTED : redactByKey(member),
    ]),
  );
}

async function findSecretlintRanges(content: string): Promise<Range[]> {
  const [{ lintSource }, preset, { secretLintProfiler }] = await Promise.all([
    import('@secretlint/core'),
    import('@secretlint/secretlint-rule-preset-recommend'),
    import('@secretlint/profiler'),
  ]);
  // The profiler can't be turned off. It keeps and searches every mark, so each call would be slower.
  secretLintProfiler.mark = () => undefined;
  // The preset's filter obeys "secretlint-disable" comments, which a payload may well quote.
  const rules = preset.rules
    .filter(({ meta }) => !meta.id.endsWith('filter-comments'))
    .map((rule) => ({ id: rule.meta.id, rule }));
  const ranges: Range[] = [];
  for (let start = 0; start < content.length; start += CHUNK_LENGTH) {
    const chunk = content.slice(start, start + CHUNK_LENGTH + MAX_SECRET_LENGTH);
    const { messages } = await lintSource({
      source: { content: chunk, filePath: 'payload.txt', ext: '.txt', contentType: 'text' },
      options: { config: { rules }, noPhysicFilePath: true },
    });
    for (const { range } of messages) ranges.push([start + range[0], start + range[1]]);
  }
  return ranges.sort((a, b) => a[0] - b[0]);
}

function findPatternRanges(text: string): Range[] {
  return PATTERNS.flatMap((pattern) =>
    Array.from(text.matchAll(pattern)).flatMap(({ indices = [] }) =>
      indices.slice(1).filter((range) => !!range),
    ),
  );
}

function redactRanges(text: string, ranges: Range[]): string {
  let result = '';
  let done = 0;
  for (const [start, end] of ranges.sort((a, b) => a[0] - b[0])) {
    if (start >= done) result += text.slice(done, start) + REDACTED;
    done = Math.max(done, end);
  }
  return result + text.slice(done);
}
