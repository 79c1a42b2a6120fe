// Finds the secrets that only a label, an option or a place in a URL gives away. Each repeat is
// bounded, or can start only once in a word, so that time stays linear.

export type Range = readonly [start: number, end: number];

const SECRET_WORD =
  /(?:pass(?:wor[dt]|wd|phrase|code)|secret|token|credentials?|authorization|(?:api|access|private|secret|signing|encryption|master|account|license|subscription|auth|client|app)_?key|(?<![a-z])(?:pass|pwd|pw|psk|pat|auth|creds))(?![a-z])/g;
/** A name that ends so says something about a secret, as `TOKEN_URL` does. */
const DESCRIPTION =
  /_(?:file|path|dir|ur[il]|endpoint|host|port|name|id|arn|ref|type|kind|len|length|size|count|limit|usage|budget|ttl|timeout|expiry|expires|expiration|at|in|ms|seconds|days|header|prefix|field|label|env|var|pattern|regex|re|policy|mode|method|provider|helper|enabled|required|error|message|prompt|hint|index|version|format|user|username|rate|scopes?|stdin|words?)s?$/;
/** These also have everyday meanings, as in `first_pass` and `auth: basic`. */
const AMBIGUOUS_NAME = /^(?:pass|pwd|pw|pat|auth|creds)$|(?:^|_)(?:pass|pat|auth|pw)_|_auth$/;
/** A name in capitals is an environment variable, and one that ends in _KEY is likely a secret. */
const VARIABLE_KEY = /(?<!PRIMARY|FOREIGN|SORT|PARTITION|CACHE|PUBLIC|^)_KEY$/;

const KEYWORD =
  /^(?:true|false|null|nil|none|undefined|yes|no|on|off|str|string|int|number|bool|boolean|any|bytes|await|new|required|optional|read|write|include|omit|same-origin|inherit)$/i;
/** A variable, a template or a placeholder, which stands for a secret and isn't one. */
const REFERENCE =
  /^(?:\$\{?[A-Z_]+\}?$|\$[{(]|\{\{|\{\w+\}$|%\w+%$|%s$|<[\w -]+>$|\[REDACTED\]|[*.x]{3,}$)/;
const EXPRESSION =
  /^(?:[A-Za-z_][\w.?]*[([]|[A-Za-z_]+(?:\??\.[A-Za-z_]+)+$|[~.]{0,2}\/[a-z._-]+\/)/;

/** A quoted value. One such as "$TOKEN" names a variable and is not itself a secret. */
const QUOTED = String.raw`\\?"(?!\$)((?:[^"\\\n]|\\[^"\n]){1,4096})|'([^'\n]{1,4096})|\x60([^\x60\s]{1,4096})\x60`;
const BARE = String.raw`(?![$={}[\](<>,])([^\s"'\x60\\;&|)]*[^\s"'\x60\\;&|),])`;
const VALUE = `(?:[bfr]?(?:${QUOTED})|${BARE})`;
const GAP = String.raw`[ \t]{0,40}`;
const QUOTE = String.raw`(?:\\?["'])?`;
/** `=`, `:`, `:=` or `=>`, perhaps after a declared type or in bold. */
const ASSIGNMENT = String.raw`${QUOTE}(?:\]|\*\*)?${GAP}(?:: ?(?:&?str|string) ?=|[:?]=|=>|[=:])(?:\*\*)?${GAP}`;
const NAME = String.raw`(?<![\w.-])([\w.-]+(?: [Kk]ey)?)`;
const SHORT_NAME = String.raw`([\w.:/-]{1,100})`;

/** What may come before a value. The group is the name, which decides whether it is a secret. */
const LABELS = [
  `${NAME}${ASSIGNMENT}`,
  String.raw`(?<![\w-])((?:--?(?!no-)|aws_)[a-z][\w-]{2,60})[ \t]{1,8}(?!-)`,
  String.raw`(?:\b(?:ENV|setenv|setx)|\b(?:config|configure) (?:set|--global|--local)|\bset -g?x) ${SHORT_NAME} (?!-)`,
  // Kubernetes, Terraform, .NET and others list a variable as a name and a value.
  String.raw`\b(?:name|key)${ASSIGNMENT}${QUOTE}${SHORT_NAME}${QUOTE}[,\s]{1,80}${QUOTE}value${ASSIGNMENT}`,
  String.raw`\b(?:define|set\w{0,30}|put\w{0,10}|add\w{0,10}|getenv|environ\.get|ENV\.fetch)\(["']${SHORT_NAME}["'], ?(?=["'])`,
  String.raw`\benv\.${SHORT_NAME} (?:\|\||\?\?) (?=["'])`,
].map((source) => new RegExp(source, 'gi'));
const VALUE_HERE = new RegExp(VALUE, 'dy');
/** In a settings file, a value may hold characters that would end a shell word. */
const REST_OF_LINE = /(\S{0,4096}[^\s,;])\r?$/dmy;
const YAML_BLOCK = /[|>][+-]?\r?\n( {1,80})(\S.*(?:\r?\n\1.*)*)/dy;
const CREDENTIALS =
  /(?:\\?["'\x60])?(?:(?:[A-Za-z][A-Za-z_-]{1,19}|AWS4?[\w-]{0,20}|[\w-]{1,20}-SHA\d{1,3}|OAuth2) {1,8}(?=[^\s-]))?(?:(\w{1,30}="[^"\n]{0,999}"(?:, ?\w{1,30}=(?:"[^"\n]{0,999}"|[\w-]{1,99})){0,20})|((?:[^\s"'\x60\\,;]|, ?(?=\w{1,30}=)|[,;](?=\w))+))/dy;

/** The option by which each program takes a password. */
const PASSWORD_OPTIONS = {
  '(?:mysql|mariadb)\\w{0,8}': '-p',
  '(?:docker|podman|az|oc|cf|helm registry) login|mongo(?:sh|dump|restore|export|import)?': '-p ?',
  '(?:redis|valkey)-cli': '(?:-a|AUTH|auth) ',
  'sqlcmd|bcp|mosquitto_[ps]ub|unzip|zip': '-P ?',
  'ldap(?:search|add|modify|delete)': '-w ?',
  'gh secret set': '(?:-b|--body)[ =]',
  curl: '(?:-b|--cookie) (?=["\']?\\w{1,99}=)',
  keytool: '-(?:store|key)pass ',
};

/** Each pattern's only matching group is the secret. */
const PATTERNS = [
  ...Object.entries(PASSWORD_OPTIONS).map(
    ([program, option]) =>
      new RegExp(String.raw`\b(?:${program}) [^\n;&|]{0,200}?(?<= )${option}${VALUE}`, 'dg'),
  ),
  new RegExp(
    String.raw`(?:\bsshpass -p ?| pass:|\b(?:requirepass|masterauth) |\bConvertTo-SecureString (?:-String )?(?!-)|\bauth=\(["'][^"'\n]{0,99}["'], ?(?=["'])|\bsmbclient [^\n%]{1,200}%|\bhtpasswd -[a-zA-Z]{0,4}b[a-zA-Z]{0,4} \S{1,200} \S{1,99} |\blogin \S{1,99}\s{1,20}password )${VALUE}`,
    'dg',
  ),
  /\b(?:IDENTIFIED BY|PASSWORD) '([^'\n]{1,256})'/dgi,
  /\becho (?:-n )?["']?([^\s"'$|]{1,256})["']? ?\|[^\n|]{1,200}--(?:password-stdin|with-token)/dg,
  /\bCookie: ([^\n"'$=]{1,256}=[^\n"']+)/dgi,
  /:\/\/[^\s:/@]{0,256}:(?![${])([^\s/]{1,256})@/dg,
  /\bcurl\b[^\n]{0,200}? (?:-u|--user)[ =]?["']?[^\s:]{1,256}:(?!\$)([^\s"']+)/dg,
  /(?<![\w-])(eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]+|AIza[\w-]{35}|(?:AKIA|ASIA)[A-Z0-9]{16}|(?:sk-|[sr]k_live_|gh[pousr]_|glpat-|ya29\.)[\w-]{20,})/dg,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----([\w\s+/=\\:,]+)/dg,
];

/** Places that also hold ordinary words, so that the value itself must look like a secret. */
const WEAK_PATTERNS = [
  /\bBearer[ \t]{1,8}([\w.~+/=-]{8,})/dgi,
  /\bvault login ([\w.-]{6,})/dg,
  /\| ?(?:api key|password|token|secret) {0,40}\| {0,40}`?([^\s|`]{1,256})/dgi,
  /\bhttps?:\/\/([\w.~%+=-]{12,256})(?::[\w-]{0,40})?@/dgi,
  /[?&](?:key|sig|signature|x-(?:amz|goog)-signature)=([\w.~%+/=-]{12,})/dgi,
  /\b(?:password|passphrase|token|secret|api key) is:? ["'`]?([^\s"'`]{5,256}[^\s"'`.,])/dgi,
  /\bcurl\b[^\n]{0,200}? (?:-u|--user) ["']?([\w-]{12,256}):(?![^\s"'])/dg,
];
/** An XML element, and a YAML pair whose value comes first. */
const PAIRS = [
  /<(?<name>[\w.:-]{1,80})>(?<value>[^<>\s]{1,4096})<\//dg,
  /- value: ["']?(?<value>[^\s"']{1,4096})["']?\s{1,80}name: ["']?(?<name>[\w.-]{1,80})/dg,
];

/** Whether it has a digit among letters, or changes case more often than a name does. */
function looksRandom(value: string): boolean {
  const hasDigit = /\d/.test(value) && /[a-z]/i.test(value);
  return value.length >= 6 && (hasDigit || (value.match(/[a-z][A-Z]/g)?.length ?? 0) > 3);
}

/** Whether a value with this name is a secret. */
export function isNamedSecret(name: string, value: string): boolean {
  const words = name
    .slice(-100)
    .replace(/([a-z\d])([A-Z])/g, '$1_$2')
    .replace(/[\W_]+/g, '_')
    .replace(/^_/, '')
    .toLowerCase();
  if (DESCRIPTION.test(words) || REFERENCE.test(value) || KEYWORD.test(value)) return false;
  if (VARIABLE_KEY.test(name) || words === 'cookie') return name !== 'Cookie' || /=/.test(value);
  const match = [...words.matchAll(SECRET_WORD)].at(-1);
  if (!match) return false;
  const hasSuffix =
    !/^(?:_key|_base)*(?:_(?:prod|production|staging|dev|test|live|value))?_?\d*$/.test(
      words.slice(match.index + match[0].length),
    );
  const isAmbiguous = AMBIGUOUS_NAME.test(words) || (hasSuffix && name !== name.toUpperCase());
  return !isAmbiguous || looksRandom(value);
}

function matchAt(pattern: RegExp, text: string, offset: number): Range | undefined {
  pattern.lastIndex = offset;
  return pattern.exec(text)?.indices?.findLast((range) => !!range);
}

/** Whether an authorization header's value is a secret, with any scheme or none. */
function startsWithCredentials(text: string): boolean {
  const [start, end] = matchAt(CREDENTIALS, text, 0) ?? [0, 0];
  const value = text.slice(start, end);
  const hasKnownScheme = /\b(?:basic|bearer|token) +$/i.test(text.slice(0, start));
  const isSecret = hasKnownScheme || looksRandom(value) || /^[A-Z]{5,}$|^\w{16}|=/.test(value);
  return isSecret && /^[\w+/]/.test(value) && !EXPRESSION.test(value);
}

/** The secret that follows a label, if there is one. */
function findValue(text: string, label: RegExpExecArray): Range | undefined {
  const [whole, name = ''] = label;
  const offset = label.index + whole.length;
  // Only a value's start is judged, since a harmless one is searched again for the labels in it.
  const head = text.slice(offset, offset + 200);
  if (/authorization$/i.test(name))
    return startsWithCredentials(head) ? matchAt(CREDENTIALS, text, offset) : undefined;
  const start = matchAt(VALUE_HERE, head, 0);
  if (!start) return isNamedSecret(name, '') ? matchAt(YAML_BLOCK, text, offset) : undefined;
  const [value, isBare] = [head.slice(...start), start[0] === 0];
  if (!isNamedSecret(name, value) || (isBare && EXPRESSION.test(value))) return undefined;
  // As in `self.token = token`, and after the closing quote of `input("Password: ")`.
  const isPassedOn =
    value === 'Bearer' || value.toLowerCase() === name.toLowerCase().split('.').at(-1);
  if (isBare ? isPassedOn && / $/.test(whole) : /^[),;]+\s*$/.test(value)) return undefined;
  const startsLine = /(?:^|\n)[ \t]*$/.test(text.slice(Math.max(0, label.index - 40), label.index));
  const line = isBare && startsLine ? matchAt(REST_OF_LINE, text, offset) : undefined;
  return line ?? matchAt(VALUE_HERE, text, offset);
}

function* findLabelled(text: string, pattern: RegExp): Generator<Range> {
  pattern.lastIndex = 0;
  for (let label = pattern.exec(text); label; label = pattern.exec(text)) {
    const range = findValue(text, label);
    if (!range) continue;
    pattern.lastIndex = range[1];
    yield range;
  }
}

export function findPatternRanges(text: string): Range[] {
  const findGroups = (pattern: RegExp): Range[] =>
    Array.from(text.matchAll(pattern))
      .flatMap(({ indices = [] }) => indices.slice(1).filter((range) => !!range))
      .filter((range) => !REFERENCE.test(text.slice(...range)));
  return [
    ...LABELS.flatMap((pattern) => [...findLabelled(text, pattern)]),
    ...PATTERNS.flatMap(findGroups),
    ...WEAK_PATTERNS.flatMap(findGroups).filter((range) => looksRandom(text.slice(...range))),
    ...PAIRS.flatMap((pattern) => [...text.matchAll(pattern)])
      .filter(({ groups }) => isNamedSecret(groups?.name ?? '', groups?.value ?? ''))
      .flatMap(({ indices }) => (indices?.groups?.value ? [indices.groups.value] : [])),
  ];
}
