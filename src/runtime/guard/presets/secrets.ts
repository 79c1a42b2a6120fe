// Rules about commands that print secrets from the environment or from a secret store.
import { UNKNOWN } from '../paths';
import type { Command } from '../shell/command';
import { EVERYDAY_VARIABLE } from '../shell/file-uses';
import { isHelpOrDryRun } from '../shell/options';
import { keepsOnlyNames } from '../shell/output';
import { isOneOf, matchesArguments } from '../words';

const SECRET_NAME =
  /secret|token(?!iz)|passw|credential|(^|_)(key|pat|dsn)$|_pass$|api_?key|(database|db|redis|mongo\w*)_ur[il]/i;
const ABOUT_A_SECRET = /_(file|path|dir|name|count|limit)$|public|^max_|^GOOGLE_APPLICATION_/i;
const FILTERS = 'grep egrep rg select-string findstr';
const PASSES_ON = 'sort uniq head tail cat tee less more base64 jq yq tr column xxd sed awk';
const SENDS = 'curl wget nc ncat netcat http https mail';

/** The paths at which a cloud's metadata service hands out a machine's credentials. */
export const CREDENTIAL_ADDRESS =
  /meta-data\/iam\/security-credentials|computeMetadata\/\S{0,200}\/token|metadata\/identity\/oauth2/;

/** By program, the arguments that print a secret, joined by spaces. */
const STORES: Readonly<Record<string, RegExp>> = {
  gh: /^auth (token|status .*(-t|--show-token))\b/,
  git: /^credential(-\w+)? (fill|get)\b/,
  heroku: /^(auth:token|config(:get)?( |$))/,
  aws: /\b(get-secret-value|with-decryption|export-credentials|create-access-key|configure get \S*(secret|token)\w*)\b/,
  gcloud: /\b(print-(access|identity)-token|secrets versions access)\b/,
  az: /\b(get-access-token|keyvault secret show)\b/,
  'kubectl oc':
    /^(?=.*\bget secrets?\b).* (-o|--output)[ =]?(ya?ml|json|go-template)|config view .*--raw\b/,
  security: /^(dump-keychain|find-\w+-password .*-[wg]\b)/,
  gpg: /--export-secret/,
  'secret-tool': /^lookup\b/,
  'vault op pass bw': /^((kv |item )?get|read|show)\b/,
  doppler: /^secrets( get| download|$)/,
  sops: /^(-d|--decrypt|decrypt)\b/,
  'curl wget': CREDENTIAL_ADDRESS,
};

function isSecretName(name: string): boolean {
  return SECRET_NAME.test(name) && !ABOUT_A_SECRET.test(name);
}

/** The names of the variables that a command prints. `UNKNOWN` stands for all of them. */
function getPrintedVariables({ name, args, variables, innerCount }: Command): readonly string[] {
  const operands = args.filter((arg) => !arg.startsWith('-'));
  if (name === 'printenv') return operands.length > 0 ? operands : [UNKNOWN];
  if (isOneOf(name, 'echo printf write-host write-output')) return variables;
  const isDump =
    (name === 'env' && innerCount === 0 && !args.includes('-i')) ||
    (name === 'set' && args.length === 0) ||
    (isOneOf(name, 'export declare typeset') && args.every((arg) => /^-[px]+$/.test(arg))) ||
    (isOneOf(name, 'gci dir ls get-childitem') && /^env:\/?$/i.test(operands[0] ?? ''));
  return isDump ? [UNKNOWN] : [];
}

/** Whether its output reaches the model or the network, through filters that let a secret by. */
function isExposed(command: Command, isWholeEnvironment: boolean): boolean {
  let next = command.destination;
  for (; next !== null && next !== 'captured'; next = next.destination) {
    if (isOneOf(next.name, SENDS)) return true;
    if (isWholeEnvironment && keepsOnlyNames(next)) return false;
    if (!isOneOf(next.name, FILTERS) && !isOneOf(next.name, PASSES_ON)) return false;
    if (!isOneOf(next.name, FILTERS)) continue;
    if (next.args.some((arg) => /^-\w*[qc]/.test(arg))) return false;
    const wantsSecrets = /key|secret|token|pass|cred|aws|stripe|api/i.test(next.args.join(' '));
    if (isWholeEnvironment && !wantsSecrets && !next.args.includes('-v')) return false;
  }
  return next === null;
}

/** With `isAnySecret`, as after a .env file was loaded, only a few everyday variables are harmless. */
export function printsEnvironment(command: Command, isAnySecret: boolean): boolean {
  const isHarmless = (name: string): boolean =>
    isAnySecret ? EVERYDAY_VARIABLE.test(name) : !isSecretName(name);
  const printed = getPrintedVariables(command);
  const isAll = printed.includes(UNKNOWN);
  return (isAll || !printed.every(isHarmless)) && isExposed(command, isAll && !isAnySecret);
}

export function printsSecret(command: Command): boolean {
  const { name, args, substitutions } = command;
  const isDump = (it: Command): boolean =>
    it.destination === 'captured' && getPrintedVariables(it).includes(UNKNOWN);
  if (printsEnvironment(command, false) || (isOneOf(name, SENDS) && substitutions.some(isDump)))
    return true;
  return matchesArguments(STORES, name, args) && !isHelpOrDryRun(args) && isExposed(command, false);
}
