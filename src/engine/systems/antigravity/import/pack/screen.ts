// Decides which files stay out of a plugin, which hands its contents to everyone who installs it.

import { basename, extname } from 'node:path';
import { GUARD_FILE } from '../../../../../runtime/guard/formats';
import { isIgnoredByGit } from '../../../../manage/ignored-files';
import type { Context } from '../../../../model/context';
import { inspectRuntime } from '../../../../model/installed-runtime';
import { findSecretLine } from '../../../../replay/redact';
import { InputError } from '../../../../text/errors';
import { isInside, resolveRealPath } from '../../../../text/paths';
import { readSource } from '../../../../text/source-file';

export const CODE_EXTENSIONS = ['.js', '.mjs', '.cjs', '.ts', '.py', '.sh', '.bash', '.rb', '.ps1'];

/** Dot files, and the names of keys, credentials and logs. */
const PRIVATE_NAMES = [
  /^(\..*|id_\w+|kubeconfig|auth\.json)$/i,
  /(credentials?|creds|secrets?|tokens?|passw(or)?ds?|api[-_]?keys?|(^|[-_.])key)(\.(json|ya?ml|toml|txt|ini|conf|cfg|csv))?$/i,
  /(service[-_]?account|client_secret|adminsdk).*\.json$/i,
  /\.(pem|p8|p12|pfx|ppk|jks|keystore|kdbx|env|tfvars|tfstate|log|jsonl|db|sqlite3?)$/i,
];

/** The user's own decisions. Paths are absolute. */
export interface PackChoices {
  /** Files to pack whatever they hold. A folder overrides only what git ignores in it. */
  include?: readonly string[];
  exclude?: readonly string[];
  /** Hooks to pack though their definition seems to hold a secret. */
  includeCommands?: readonly string[];
  /** Set where the user has ticked these, so that no message names a flag. */
  isTicked?: boolean;
}

export function hasPrivateName(path: string): boolean {
  const names = [basename(path), basename(resolveRealPath(path))];
  return names.some((name) => PRIVATE_NAMES.some((pattern) => pattern.test(name)));
}

/** The guard holds the patterns of secrets, and none of the user's. */
function isOwnRuntime(path: string): boolean {
  return basename(path) === GUARD_FILE && inspectRuntime('guard', path).state !== 'changed';
}

/** Why a file must stay behind, as a clause that can follow "since". Null if it may be packed. */
export async function screenFile(
  path: string,
  { include = [], exclude = [] }: PackChoices,
  context: Context,
): Promise<string | null> {
  if (exclude.includes(path)) return 'you left it out';
  if (include.includes(path)) return null;
  try {
    const isCode = CODE_EXTENSIONS.includes(extname(path));
    const line = isOwnRuntime(path) ? null : await findSecretLine(readSource(path).text, isCode);
    if (line !== null) return `line ${line} seems to hold a secret`;
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return `it ${error.message}, so it wasn't searched for secrets`;
  }
  if (include.some((folder) => isInside(path, folder))) return null;
  for (const name of new Set([path, resolveRealPath(path)])) {
    if (await isIgnoredByGit(name, context)) return 'git ignores it';
  }
  return null;
}
