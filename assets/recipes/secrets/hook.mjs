import { closeSync, openSync, readSync, statSync } from 'node:fs';
import { unescape } from 'node:querystring';
import { getCommandFiles } from '../parts/command-files.mjs';
import { runHook } from '../parts/hook.mjs';
import { parseCommands } from '../parts/shell-commands.mjs';
import { getToolFile } from '../parts/tool-file.mjs';

// Options

/** Where a pattern has a `value` group, it counts only if that value looks like a real secret. */
const CREDENTIALS = {
  'a private key': /-----BEGIN [A-Z ]{0,20}PRIVATE KEY( BLOCK)?-----(?!['"`][),;])/g,
  'an AWS access key': /\b(AKIA|ASIA)[A-Z0-9]{16}\b/g,
  'a GitHub token': /\b(gh[pousr]_[A-Za-z0-9]{36}|github_pat_\w{22})/g,
  'a GitLab token': /\bglpat-[\w-]{20}/g,
  'a Google credential': /\b(AIza[\w-]{35}|ya29\.[\w-]{30}|GOCSPX-[\w-]{28})/g,
  'a Slack credential': /\bxox[abeprs]-\d[\w-]{9}|hooks\.slack\.com\/services\/T\w+\/B\w+\/\w{20}/g,
  'a Stripe key': /\b[sr]k_live_\w{16}/g,
  'an OpenAI or Anthropic key': /\bsk-((ant|proj|svcacct)-[\w-]{20}|[A-Za-z0-9]{32})/g,
  'an npm, PyPI or Hugging Face token':
    /\b(npm_[A-Za-z0-9]{36}|pypi-AgE[\w-]{40}|hf_[A-Za-z0-9]{34})/g,
  'a JSON Web Token': /(?<![\w-])eyJ[\w-]{10,}\.eyJ[\w-]{10,}\.[\w-]{10}/g,
  'an authorization header': /\b(Bearer|Authorization: (Basic|token)) (?<value>[\w.~+/=-]{16,})/gi,
  'a password in a URL': /:\/\/[^\s:/@]{0,99}:(?<value>[^\s/@]{6,200})@/g,
  'a password in an option':
    /(--password|--token|\s-u [\w.-]{1,99}:) ?["']?(?<value>[^\s"']{8,200})/g,
  'a password in a tag': /<(password|secret|token|apikey)>(?<value>[^\s<]{8,200})/gi,
  'a password or key':
    /(passw(or)?d|secret|token|(api|access|account|secret|private)[_-]?key(_base)?)["']?(: str(ing)?)?[ \t]{0,9}(:=|=>|[:=])[ \t]{0,9}["']?(?<value>[^\s"'`,;&\\]{8,200})/gi,
};

/** Values that only stand in for a secret. */
const PLACEHOLDER =
  /example|sample|dummy|fake|\b(test|mock)[_-]|placeholder|change.?me|your|redacted|xxxx|\*\*\*/i;

/** Technical terms whose digits don't make a value a secret. */
const TERMS = /oauth2|ed25519|base(32|64)|sha\d+|argon2|uint\d+|utf8|x509|^v\d|v\d(?=$|\D{4})/gi;

/** How much of a file is searched before the agent may read it. */
const MAX_BYTES = 4_000_000;

/** Programs that show or send the files that they are given. */
const READERS =
  /^(cat|tac|bat|nl|head|tail|less|more|[ef]?grep|rg|sed|awk|cut|sort|diff|jq|yq|strings|xxd|od|base64|curl|wget|nc|scp|type|get-content)$/;

// The hook

function keepSecrets(payload) {
  const sent = findCredential(getOutgoingText(payload.toolCall?.args));
  if (sent) return deny(`This call contains ${sent}. Refer to an environment variable instead.`);
  for (const path of new Set(getFilesRead(payload))) {
    const held = findCredential(readFileStart(path));
    if (held) return deny(`${path} contains ${held}. Ask the user for what you need from it.`);
  }
}

/** The reason never repeats the credential, since it is sent to the model. */
function deny(reason) {
  return { decision: 'deny', reason };
}

/** All the text in the arguments, except what an edit replaces, so that a secret can be removed. */
function getOutgoingText(value, key) {
  if (key === 'Target' || key === 'TargetContent') return '';
  if (typeof value === 'string') return key === 'Url' ? unescape(value) : value;
  return Object.entries(value ?? {})
    .map(([name, member]) => `${name}: ${getOutgoingText(member, name)}`)
    .join('\n');
}

function getFilesRead(payload) {
  if (/^(read_file|view_file|grep_search)$/.test(payload.toolCall?.name))
    return [getToolFile(payload)];
  return parseCommands(payload)
    .filter(({ name }) => READERS.test(name))
    .flatMap((command) => getCommandFiles({ ...command, writes: [] }));
}

function readFileStart(path) {
  try {
    const stats = statSync(path);
    if (!stats.isFile()) return '';
    const [file, bytes] = [openSync(path), Buffer.alloc(Math.min(stats.size, MAX_BYTES))];
    readSync(file, bytes);
    closeSync(file);
    return bytes.toString();
  } catch {
    // What this script can't open, the agent can't either.
    return '';
  }
}

function findCredential(text) {
  for (const [kind, pattern] of Object.entries(CREDENTIALS)) {
    for (const { 0: whole, groups } of text.matchAll(pattern)) {
      if (groups ? looksReal(groups.value) : !/x{12}|[_-]your[_-]|example$/i.test(whole))
        return kind;
    }
  }
}

/** Mixes letters and digits, and is no variable, call, path, version or name in code. */
function looksReal(value) {
  const isCode = /^[$%{<[/.~^]|[([{<]|^[a-z_]\w*(\.[a-z_]\w*)+[)!]*$|^\d+\.\d+\.|^npm:/i.test(
    value,
  );
  const isName = /^([A-Z\d]+(_[A-Z\d]+)+|[a-z]+\d{1,2}([A-Z][a-z]+)+)\W*$/.test(value);
  const isMixed = /\d/.test(value.replace(TERMS, '')) && /[a-z]/i.test(value);
  return isMixed && !isCode && !isName && !PLACEHOLDER.test(value);
}

await runHook(keepSecrets, { isGuard: true });
