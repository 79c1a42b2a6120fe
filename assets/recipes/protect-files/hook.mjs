import { existsSync, realpathSync } from 'node:fs';
import { getCommandFiles, globToRegExp } from '../parts/command-files.mjs';
import { runHook } from '../parts/hook.mjs';
import { parseCommands } from '../parts/shell-commands.mjs';
import { getToolFile } from '../parts/tool-file.mjs';

// Options

/** Globs, matched against the end of a path in any letter case. Add your own: 'secrets/**'. */
const PROTECTED = [
  ...['.env', '.env.*', '*.env', '.envrc', '.dev.vars'],
  ...['.netrc', '.pgpass', '.pypirc', '.git-credentials'],
  ...['*.pem', '*.key', '*.p12', '*.pfx', '*.jks', '*.keystore'],
  ...['id_rsa', 'id_dsa', 'id_ecdsa', 'id_ed25519', '.ssh', '.ssh/**', '.gnupg', '.gnupg/**'],
  ...['.aws', '.aws/credentials', '.kube/config', '.docker/config.json'],
];

/** These win over PROTECTED. */
const ALLOWED = [
  ...['.env*.example', '.env*.sample', '.env*.template', '.env*.dist', '.env.schema', '.env.d.ts'],
  ...['*example.env', '*sample.env', '*template.env'],
  ...['*.pub', '.ssh/known_hosts'],
];

// The hook

function protect(payload) {
  // In a command, a word such as app.env may as well be a module or a setting.
  const isFileName = (path) => existsSync(path) || !/[^\\/]\.env$/.test(path);
  const words = parseCommands(payload).flatMap(getCommandFiles).filter(isFileName);
  const named = [getToolFile(payload), ...words].filter(Boolean);
  // A link with a harmless name may lead to a protected file.
  const targets = named.filter((path) => existsSync(path)).map((path) => realpathSync(path));
  const [forbidden, allowed] = [PROTECTED, ALLOWED].map((globs) => globs.map(globToRegExp));
  const path = [...named, ...targets].find((it) => matches(it, forbidden) && !matches(it, allowed));
  if (!path) return;
  const reason = `${path} is protected, and may be neither read nor changed. Ask the user for what you need from it.`;
  return { decision: 'deny', reason };
}

function matches(path, patterns) {
  const plain = path.replaceAll('\\', '/').replace(/(?<=[^/.*])\*$/, '');
  return patterns.some((pattern) => pattern.test(plain));
}

await runHook(protect, { isGuard: true });
