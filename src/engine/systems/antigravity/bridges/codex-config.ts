import { join } from 'node:path';
import { readTextOrEmpty } from '../../../text/source-file';

export const CODEX_CONFIG = join('.codex', 'config.toml');

/** An event's name starts with a capital, unlike the `[hooks.state]` in which Codex keeps trust. */
const EVENT_KEY = /^(?:\[\[? ?)?hooks(?:\.| ?= ?\{ ?)["']?[A-Z]/;

/** Whether the path is Codex's settings file, and declares hooks there. */
export function hasCodexHooks(path: string): boolean {
  if (!path.endsWith(CODEX_CONFIG)) return false;
  let isInHooks = false;
  for (const line of readTextOrEmpty(path)
    .split('\n')
    .map((text) => text.trim())) {
    if (EVENT_KEY.test(line) || (isInHooks && /^["']?[A-Z]\w+["']? *=/.test(line))) return true;
    if (line.startsWith('[')) isInHooks = /^\[ ?hooks ?\]/.test(line);
  }
  return false;
}
