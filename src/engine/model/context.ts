import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { InputError } from '../text/errors';
import { describeLimit, LIMITS } from '../text/limits';
import { isFile, PLATFORMS, type Platform } from '../text/paths';
import { readSource, type SourceFile } from '../text/source-file';

/** Cached results, by topic and then by key. */
export type Memo = Map<string, Map<string, unknown>>;

/** Everything outside the hook files that a verdict depends on. */
export interface Context {
  workspaces: readonly string[];
  home: string;
  platform: Platform;
  env: NodeJS.ProcessEnv;
  /** The Antigravity version to reproduce; null is the newest known. */
  agyVersion: string | null;
  /** The interpreter that the user chose for hooks written in Python. */
  python: string | null;
  /** Leaves out all that lives in the home folder, for the same result on every machine. */
  workspaceOnly: boolean;
  /** Names of rules that the user turned off. */
  ignoredRules: readonly string[];
  /** Editor buffers by path, read in place of the files. A replay never has any. */
  unsaved: ReadonlyMap<string, string>;
  /** What was learnt from the disk. In an editor, `HookCache` drops what a change makes stale. */
  memo: Memo | null;
}

export function createContext(given: Partial<Context> = {}): Context {
  return {
    workspaces: [...new Set((given.workspaces ?? []).map((root) => resolve(root)))],
    home: given.home ?? homedir(),
    platform: given.platform ?? PLATFORMS.find((name) => name === process.platform) ?? 'linux',
    env: given.env ?? process.env,
    agyVersion: given.agyVersion ?? null,
    python: given.python ?? null,
    workspaceOnly: given.workspaceOnly ?? false,
    ignoredRules: given.ignoredRules ?? [],
    unsaved: given.unsaved ?? new Map(),
    memo: given.memo ?? null,
  };
}

/** The context's answers on one topic. A context that has no memo keeps none. */
export function getMemo<Value>({ memo }: Context, topic: string): Map<string, Value> {
  let answers = memo?.get(topic);
  if (!answers) {
    answers = new Map();
    memo?.set(topic, answers);
  }
  return answers as Map<string, Value>;
}

/** Asks `find` once for each key, for as long as the context's memo lasts. */
export function memoize<Value>(
  context: Context,
  topic: string,
  key: string,
  find: () => Value,
): Value {
  const answers = getMemo<Value>(context, topic);
  if (!answers.has(key)) answers.set(key, find());
  return answers.get(key) as Value;
}

/** As `readSource`, but an editor's buffer wins. It will be saved in the file's encoding. */
export function readCurrentSource(path: string, context: Context): SourceFile {
  const text = context.unsaved.get(path);
  if (text === undefined) return readSource(path);
  if (Buffer.byteLength(text) > LIMITS.configBytes) {
    throw new InputError(`is ${describeLimit('configBytes')}`);
  }
  const saved = memoize(context, 'saved file', path, () =>
    isFile(path) ? readSource(path) : { text: '', encoding: 'UTF-8', hasBom: false, isUtf8: true },
  );
  return { ...saved, text };
}
