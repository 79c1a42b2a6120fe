import { getHandlers, type HookSet } from '../core/model';
import { getScripts } from './scripts';

/** The hook files, and the scripts that their commands name, existing or not. */
export function getHookAndScriptPaths({ files, context }: HookSet): Set<string> {
  const scripts = getHandlers(files).flatMap((declared) => getScripts(declared, context));
  return new Set([...files, ...scripts].map(({ path }) => path));
}
