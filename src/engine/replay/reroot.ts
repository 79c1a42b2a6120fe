import type { HookEvent } from '../model/trace';
import { getSystem } from '../systems/registry';
import { escapeRegExp } from '../text/format';
import { mapStrings } from '../text/json';

const NAME_CHARACTER = String.raw`[\p{L}\p{N}\p{M}_\-~@+%]`;
const WINDOWS_PATH = /^([a-z]:|\\\\)/i;

/**
 * Replaces the payload's workspace paths with these, in order, in every string. Extra roots of the
 * payload stay as they are.
 */
export function rerootEvent(event: HookEvent, workspaces: readonly string[]): HookEvent {
  const mappings = getSystem(event.system)
    .getWorkspaces(event.payload)
    .slice(0, workspaces.length)
    .map((root, index) => ({
      from: root.replace(/(?<![\\/])[\\/]+$/, ''),
      to: workspaces[index] ?? root,
    }))
    .filter(({ from }) => /[^\\/]/.test(from))
    .sort((a, b) => b.from.length - a.from.length);
  if (mappings.length === 0) return event;

  // All roots are replaced in one pass, so that a new path containing an old one isn't replaced again.
  const roots = mappings.map(({ from }) => `(${toRootPattern(from)})`).join('|');
  const start = String.raw`(?<!${NAME_CHARACTER}|\.)`;
  const end = String.raw`(?!\.*${NAME_CHARACTER})`;
  const pattern = new RegExp(String.raw`${start}(?:${roots})${end}((?:\\[^\s"'<>|&;]*)?)`, 'gu');
  const replace = (whole: string, ...groups: (string | undefined)[]): string => {
    const mapping = mappings[groups.findIndex((group) => group !== undefined)];
    if (!mapping) return whole;
    const rest = groups[mappings.length] ?? '';
    const leavesWindows = WINDOWS_PATH.test(mapping.from) && !WINDOWS_PATH.test(mapping.to);
    return mapping.to + (leavesWindows ? rest.replaceAll('\\', '/') : rest);
  };
  const reroot = (text: string): string => {
    const rerooted = text.replace(pattern, replace);
    return rerooted === text ? text : convertSeparators(rerooted, text, mappings);
  };
  return { ...event, payload: mapStrings(event.payload, reroot) };
}

/** A Windows path may use either slash, and either letter case for its drive. */
function toRootPattern(root: string): string {
  const escaped = escapeRegExp(root);
  if (!WINDOWS_PATH.test(root)) return escaped;
  return escaped
    .replace(/\\\\|\//g, String.raw`[\\/]`)
    .replace(/^[a-z]/i, (drive) => `[${drive.toLowerCase()}${drive.toUpperCase()}]`);
}

/** Converts the backslashes after a space too, if the whole string is one Windows path. */
function convertSeparators(rerooted: string, original: string, mappings: { to: string }[]): string {
  const isOnePath = WINDOWS_PATH.test(original) && !/[\n"<>|*?]|\s[-/]/.test(original);
  const isLocal = mappings.some(({ to }) => rerooted.startsWith(to) && !WINDOWS_PATH.test(to));
  return isOnePath && isLocal ? rerooted.replaceAll('\\', '/') : rerooted;
}
