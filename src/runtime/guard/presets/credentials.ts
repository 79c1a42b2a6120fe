// Recognizes a credential in text. A false alarm blocks the agent, so this is stricter than the
// engine's redaction, where hiding too much costs little.

/** Where a pattern has a `value` group, it counts only if that value looks like a real secret. */
const CREDENTIALS: Readonly<Record<string, RegExp>> = {
  // A header that a quote or an ellipsis follows is code about keys, unless a key's body follows too.
  'a private key':
    /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----(?=[^]{0,120}?[A-Za-z\d+/]{40}|(?![^]{0,3}(['"`<]|\.\.\.)))/g,
  'an AWS access key': /\b(AKIA|ASIA)[A-Z0-9]{16}\b/g,
  'a GitHub token': /\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{22})/g,
  'a GitLab token': /\bglpat-[\w-]{20}/g,
  'a Google credential': /\b(AIza[\w-]{35}|ya29\.[\w-]{30}|GOCSPX-[\w-]{28})/g,
  'a Slack credential': /\bxox[abeprs]-\d[\w-]{9}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20}/g,
  'a Stripe key': /\b[sr]k_live_\w{16}/g,
  'an OpenAI or Anthropic key': /\bsk-((ant|proj|svcacct)-[\w-]{20}|[A-Za-z0-9]{32})/g,
  'an npm, PyPI or Hugging Face token':
    /\b(npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{40}|hf_[A-Za-z0-9]{34})/g,
  // The one that is left out is the well-known sample, whose subject is 1234567890.
  'a JSON Web Token': /(?<![\w-])eyJ[\w-]{10,}\.eyJ(?!zdWIiOiIxMjM0NTY3ODkw)[\w-]{10,}\.[\w-]{10}/g,
  'an authorization header': /\b(Bearer|Authorization: (Basic|token)) (?<value>[\w.~+/=-]{16,})/gi,
  'a password in a URL': /:\/\/[^\s:/@]{0,99}:(?<value>[^\s/@]{6,200})@(?!localhost\b|127\.)/g,
  'a password in an option':
    /(--password|--token|\s-u [\w.-]{1,99}:) ?["']?(?<value>[^\s"']{8,200})/g,
  'a password in a tag': /<(password|secret|token|apikey)>(?<value>[^\s<]{8,200})/gi,
  'a password or key':
    /(passw(or)?d|secret|(?<!page_?|next_?)token|(api|access|account|secret|private)[_-]?key(_base)?)["']?(: str(ing)?)?[ \t]{0,9}(:=|=>|[:=])[ \t]{0,9}["']?(?<value>[^\s"'`,;&\\]{8,200})/gi,
};

/** Values that only stand in for a secret. */
const PLACEHOLDER =
  /example|sample|dummy|fake|\b(test|mock)[_-]|placeholder|change.?me|your|redacted|xxxx|\*\*\*|^passw0rd/i;

/** Technical terms whose digits don't make a value a secret. */
const TERMS = /oauth2|ed25519|base(32|64)|sha\d+|argon2|uint\d+|utf8|x509|^v\d|v\d(?=$|\D{4})/gi;

/** Says what kind it is. A reason must never repeat the credential, since it goes to the model. */
export function findCredential(text: string): string | null {
  // Every credential passes this test, and most commands are spared the rest.
  if (!/PRIVATE KEY|[\w-]{20}|\d\S{4}|\S{4}\d/.test(text)) return null;
  for (const [kind, pattern] of Object.entries(CREDENTIALS)) {
    for (const { 0: whole, groups } of text.matchAll(pattern)) {
      if (groups ? looksReal(groups.value as string) : !/x{12}|[_-]your[_-]|example$/i.test(whole))
        return kind;
    }
  }
  return null;
}

/** Mixes letters and digits, and is no variable, call, path, version or name in code. */
function looksReal(value: string): boolean {
  const isCode =
    /^[$%{<[/.~^]|[([{<]|^[a-z_]\w*((\??\.|::)[a-z_]\w*)+[)!]*$|^\d+\.\d+\.|^npm:|^0x\w{40}$/i.test(
      value,
    );
  const isName = /^([A-Z\d]+(_[A-Z\d]+)+|[a-z]+\d{1,2}([A-Z][a-z]+)+)\W*$/.test(value);
  const isMixed = /\d/.test(value.replace(TERMS, '')) && /[a-z]/i.test(value);
  return isMixed && !isCode && !isName && !PLACEHOLDER.test(value) && !isMadeOfWords(value);
}

/** As "ERC20Token" and "password123" are. One other word and a number may well be a password. */
function isMadeOfWords(value: string): boolean {
  const parts = value.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])|\d+/g) ?? [];
  const numbers = parts.filter((it) => /\d/.test(it)).length;
  // Random text falls into many short parts.
  if (numbers > 2 || parts.join('').length < 3 * parts.length) return false;
  return parts.length - numbers > 1 || /pass|secret|token|test|123/i.test(value);
}
