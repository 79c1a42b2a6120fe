import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { InputError } from '../text/errors';
import { describeLimit, LIMITS } from '../text/limits';
import { isFile, PLATFORMS, type Platform } from '../text/paths';
import { readSource, type SourceFile } from '../text/source-file';

/** Cached results, by cache name and then by key. */
export type Memo = Map<string, Map<string, unknown>>;

/** Everything other than the hook files that affects how they are loaded, checked and run. */
export interface Context {
  /** The absolute paths of the workspace's root folders. */
  workspaces: readonly string[];
  /** The user's home folder. */
  home: string;
  platform: Platform;
  env: NodeJS.ProcessEnv;
  /** The version of Antigravity (whose command is `agy`) to emulate. Null means the newest. */
  agyVersion: string | null;
  /** The interpreter that the user chose for hooks written in Python. */
  python: string | null;
  /** Ignores the configuration in the home folder, so that every machine gets the same result. */
  workspaceOnly: boolean;
  /** The rules that a flag or a setting turns off. Project files add to them. */
  ignoredRules: readonly string[];
  /** The text of unsaved editor buffers by path, read instead of the files. Empty in a replay. */
  unsaved: ReadonlyMap<string, string>;
  /** Cached results of reading the disk, or null for no caching. `HookCache` invalidates them. */
  memo: Memo | null;
}

export function createContext(options: Partial<Context> = {}): Context {
  return {
    workspaces: [...new Set((options.workspaces ?? []).map((root) => resolve(root)))],
    home: options.home ?? homedir(),
    platform: options.platform ?? PLATFORMS.find((name) => name === process.platform) ?? 'linux',
    env: options.env ?? process.env,
    agyVersion: options.agyVersion ?? null,
    python: options.python ?? null,
    workspaceOnly: options.workspaceOnly ?? false,
    ignoredRules: options.ignoredRules ?? [],
    unsaved: options.unsaved ?? new Map(),
    memo: options.memo ?? null,
  };
}

export function isAgyVersion(text: string): boolean {
  return /^\d+(\.\d+){0,2}$/.test(text);
}

/** The cache with this name. If the context has no memo, it is an empty map that isn't kept. */
export function getMemo<Value>({ memo }: Context, cacheName: string): Map<string, Value> {
  let cache = memo?.get(cacheName);
  if (!cache) {
    cache = new Map();
    memo?.set(cacheName, cache);
  }
  return cache as Map<string, Value>;
}

/** Calls `compute` once for each key, and keeps the result in the context's memo. */
export function memoize<Value>(
  context: Context,
  cacheName: string,
  key: string,
  compute: () => Value,
): Value {
  const cache = getMemo<Value>(context, cacheName);
  if (!cache.has(key)) cache.set(key, compute());
  return cache.get(key) as Value;
}

/** Calls `compute` once for each object, which must not change afterwards. */
export function memoizeByObject<Key extends object, Value>(
  compute: (key: Key) => Value,
): (key: Key) => Value {
  const cache = new WeakMap<Key, Value>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as Value;
  };
}

const SAVED_FILES = 'saved file';
const EMPTY_UTF8: SourceFile = { text: '', encoding: 'UTF-8', hasBom: false, isUtf8: true };

/** For a preview: the file's unsaved text counts as UTF-8 with no byte order mark. */
export function assumeSavedAsUtf8(path: string, context: Context): void {
  getMemo(context, SAVED_FILES).set(path, EMPTY_UTF8);
}

/** Like `readSource`, but prefers unsaved text, which gets the encoding of the file on disk. */
export function readCurrentSource(path: string, context: Context): SourceFile {
  const text = context.unsaved.get(path);
  if (text === undefined) return readSource(path);
  if (Buffer.byteLength(text) > LIMITS.configBytes) {
    throw new InputError(`is ${describeLimit('configBytes')}`);
  }
  const saved = memoize(context, SAVED_FILES, path, () =>
    isFile(path) ? readSource(path) : EMPTY_UTF8,
  );
  return { ...saved, text };
}
