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
  const moves = getSystem(event.system)
    .getWorkspaces(event.payload)
    .slice(0, workspaces.length)
    .map((root, index) => ({
      from: root.replace(/(?<![\\/])[\\/]+$/, ''),
      to: workspaces[index] ?? root,
    }))
    .filter(({ from }) => /[^\\/]/.test(from))
    .sort((a, b) => b.from.length - a.from.length);
  if (moves.length === 0) return event;

  // One pass, so that a new path which holds an old one isn't replaced again.
  const roots = moves.map(({ from }) => `(${toRootPattern(from)})`).join('|');
  const start = String.raw`(?<!${NAME_CHARACTER}|\.)`;
  const end = String.raw`(?!\.*${NAME_CHARACTER})`;
  const pattern = new RegExp(String.raw`${start}(?:${roots})${end}((?:\\[^\s"'<>|&;]*)?)`, 'gu');
  const replace = (whole: string, ...groups: (string | undefined)[]): string => {
    const move = moves[groups.findIndex((group) => group !== undefined)];
    if (!move) return whole;
    const rest = groups[moves.length] ?? '';
    const leavesWindows = WINDOWS_PATH.test(move.from) && !WINDOWS_PATH.test(move.to);
    return move.to + (leavesWindows ? rest.replaceAll('\\', '/') : rest);
  };
  const reroot = (text: string): string => {
    const moved = text.replace(pattern, replace);
    return moved === text ? text : convertSeparators(moved, text, moves);
  };
  return { ...event, payload: mapStrings(event.payload, reroot) };
}

/** Windows spells one path with either slash, and its drive in either case. */
function toRootPattern(root: string): string {
  const escaped = escapeRegExp(root);
  if (!WINDOWS_PATH.test(root)) return escaped;
  return escaped
    .replace(/\\\\|\//g, String.raw`[\\/]`)
    .replace(/^[a-z]/i, (drive) => `[${drive.toLowerCase()}${drive.toUpperCase()}]`);
}

/** A string that is one Windows path and nothing else may have spaces in its later names. */
function convertSeparators(moved: string, original: string, moves: { to: string }[]): string {
  const isOnePath = WINDOWS_PATH.test(original) && !/[\n"<>|*?]|\s[-/]/.test(original);
  const isLocal = moves.some(({ to }) => moved.startsWith(to) && !WINDOWS_PATH.test(to));
  return isOnePath && isLocal ? moved.replaceAll('\\', '/') : moved;
}
