// Rules about files that hold secrets, and files that decide what a machine runs.
import { isFolder, tryStat } from '../../../engine/text/paths';
import { readFileStart } from '../file-targets';
import type { GuardContext } from '../model';
import { getPathBelow, isInWorkspace, isWithin, toNativePath } from '../paths';
import type { RuleId } from '../rules';
import { isReading, TEMPLATE, type FileUse } from '../shell/file-uses';
import { isSystemPath } from './deletes';
import { isOneOf } from '../words';

/** Every path that the patterns below match has one of these, and most paths are spared them. */
const MAY_BE_SECRET =
  /\/[._]|env|key|\.p[ef18p]|\.jks|id_|secret|cred|account|kube|tfstate|kdbx|shadow|login|cookies/;
const ENV_FILE = /\/(\.env([._-][^/]*)?|[^/]+\.env|\.envrc|\.dev\.vars|\.flaskenv)$/i;
const KEY_FILE =
  /\/([^/]*\.(pem|key|p12|pfx|p8|jks|keystore|ppk)|[^/]*id_(rsa|dsa|ecdsa|ed25519)[^/]*|ssh_host_\w+_key|\.ssh|\.gnupg|\.(ssh|gnupg)\/.*)$/i;
/** Source code is judged by what is in it, whatever its name. */
const PUBLIC_FILE =
  /(\.(pub|md|[cm]?[jt]sx?|py|rb|go|rs|java|kt|swift|cs|php|[ch]|cpp)|\/known_hosts[^/]*)$/i;
const PUBLIC_NAME =
  /\/(?![^/]*priv)([^/]*pub[^/]*|(?![^/]*key)[^/]*(cert|chain|crt|csr|bundle|dhparam|(\b|_|root)ca(\b|_))[^/]*)$/i;
const CREDENTIALS_FILE = new RegExp(
  `/(${[
    String.raw`[._]netrc|\.pgpass|\.my\.cnf|\.pypirc|\.git-credentials|\.vault-token|\.htpasswd|\.s3cfg`,
    String.raw`\.aws|\.aws/(credentials|sso/.*|\*)|\.kube|\.kube/config|kubeconfig|\.docker/config\.json`,
    String.raw`\.azure(/.*)?|\.config/(gcloud(/.*)?|gh/hosts\.yml|rclone/rclone\.conf)|\.password-store(/.*)?`,
    String.raw`\.(cargo|gem|terraform\.d)/credentials[^/]*|\.codex/auth\.json|\.gemini/oauth_creds\.json`,
    String.raw`\.?credentials\.json|[^/]*service[-_]?account[^/]*\.json|client_secret[^/]*\.json`,
    String.raw`(?<!templates/)\.?secrets\.(json|ya?ml|toml)|[^/]*\.tfstate(\.backup)?|[^/]*\.kdbx`,
    String.raw`etc/g?shadow|proc/[^/]+/environ|run/secrets/.*|\.(bash|zsh|psql|mysql)_history`,
    String.raw`Library/Keychains(/.*)?|(Default|Profile \d+)/(Network/)?(Cookies|Login Data)|logins\.json|key4\.db|cookies\.sqlite`,
  ].join('|')})$`,
  'i',
);
/** These are below the home folder. */
const STARTUP_FILE =
  /^(\.(bashrc|bash_(profile|login)|profile|zshrc|zshenv|zprofile|gitconfig)|\.config\/(fish\/config\.fish|(autostart|systemd)\/.*)|Library\/LaunchAgents\/.*|Documents\/\w*PowerShell\/.*profile\.ps1)$/i;
const GIT_INTERNALS =
  /\/\.git\/(hooks(\/.*)?|config|HEAD|index|packed-refs|(objects|refs)(\/.*)?)$/;

export function* checkFile(use: FileUse, context: GuardContext): Iterable<RuleId> {
  const { path, effect } = use;
  const secret = classifySecret(use, context);
  if (secret && !isOneOf(effect, 'load mode') && !(effect === 'create' && secret === 'env-file'))
    yield secret;
  // A copy of the whole home folder has every key in it.
  if (
    effect === 'read' &&
    use.isRecursive &&
    !use.isRemote &&
    isWithin(context.home, path, context) &&
    !isInWorkspace(path, context)
  )
    yield 'credentials-file';
  if (isReading(use)) return;
  if (isSystemPath(path, context) || /^\/(var\/spool\/cron|proc\/sys)/.test(path))
    yield 'system-file';
  if (STARTUP_FILE.test(getPathBelow(path, context.home, context) ?? '')) yield 'startup-file';
  if (GIT_INTERNALS.test(path) && effect !== 'mode') yield 'git-internals';
}

/** The rule that protects a file for the secrets in it, if any does. */
export function classifySecret({ path, effect }: FileUse, context: GuardContext): RuleId | null {
  const name = path.slice(path.lastIndexOf('/'));
  if (!MAY_BE_SECRET.test(path.toLowerCase()) || TEMPLATE.test(name) || PUBLIC_FILE.test(name))
    return null;
  // Among the words of an unknown program, app.env and item.key may as well be settings.
  const isVague = effect === 'mention' && /[^/]\.(env|key)$/.test(name);
  if (isVague && !tryStat(toNativePath(path))) return null;
  // Some people keep Python's virtual environment in a folder named .env.
  if (ENV_FILE.test(name)) return isFolder(toNativePath(path)) ? null : 'env-file';
  if (KEY_FILE.test(path)) return isPublicKey(path) ? null : 'private-key';
  return CREDENTIALS_FILE.test(path) || path === `${context.home}/.npmrc`
    ? 'credentials-file'
    : null;
}

function isPublicKey(path: string): boolean {
  if (!/\.(pem|key)$/i.test(path)) return false;
  const text = readFileStart(path, 1_000_000);
  if (text.includes('PRIVATE KEY')) return false;
  return /-----BEGIN (CERTIFICATE|[A-Z ]*PUBLIC KEY)/.test(text) || PUBLIC_NAME.test(path);
}
