// Finds the workspace that a conversation took place in, and moves its events to this one.
import { join } from 'node:path';
import type { Context } from '../../../../model/context';
import { isNote } from '../../../../model/event';
import { createNote, type HookEvent, type Note } from '../../../../model/trace';
import { rerootEvent } from '../../../../replay/reroot';
import { formatList } from '../../../../text/format';
import { asString } from '../../../../text/json';
import { isInside, resolveRealPath, tryStat } from '../../../../text/paths';
import { getWorkspaces } from '../../payloads';
import { EventStore } from '../store/store';
import { readSteps } from '../transcripts/steps';
import type { Conversation } from './catalog';

/** The workspace of a conversation that took place elsewhere. */
export interface Origin {
  /** Empty if its paths show only that it was not this one. */
  roots: string[];
  /** A transcript doesn't name its workspace, so that is inferred from the paths in its calls. */
  isInferred: boolean;
}

export const OTHER_WORKSPACE = 'other-workspace';

const MAX_PATHS = 200;
const ABSOLUTE_PATH = /^(\/|[a-z]:[\\/])[^\n]*$/i;
const PATH_ARGUMENT = /(Path|File|Directory|Cwd)$/;
const FOLDER_ARGUMENT = /Directory|Cwd|SearchPath/;
/** The agent's own files, and the system's, say nothing about its workspace. */
const NOT_IN_A_PROJECT = /[\\/]\.(gemini|ssh|aws|config)[\\/]|^\/(etc|bin|dev|proc|sys)\//;
/** A root, a folder just below it, or a user's home. */
const ABOVE_PROJECTS = /^([a-z]:)?((\/(home|Users))?\/[^/]*)?$/i;

/** Null for a conversation of this workspace, and for one that names no path. */
export async function findOrigin(
  conversation: Conversation,
  context: Context,
): Promise<Origin | null> {
  const roots = await readRecordedRoots(conversation, context);
  if (roots.length > 0) return getRecordedOrigin(roots, context);
  if (!conversation.transcript || context.workspaces.length === 0) return null;
  const folders: string[] = [];
  const own = getOwnRoots(context);
  for await (const step of readSteps(conversation.transcript.path)) {
    if (isNote(step)) continue;
    for (const [name, value] of step.calls.flatMap(({ args }) => Object.entries(args))) {
      const path = asString(value);
      if (!PATH_ARGUMENT.test(name) || !ABSOLUTE_PATH.test(path)) continue;
      if (
        path.startsWith('/') === own[0]?.startsWith('/') &&
        own.some((root) => isInside(path, root))
      )
        return null;
      if (NOT_IN_A_PROJECT.test(path)) continue;
      const slashed = path.replaceAll('\\', '/');
      folders.push(slashed.replace(FOLDER_ARGUMENT.test(name) ? /\/$/ : /\/[^/]*$/, ''));
    }
    if (folders.length >= MAX_PATHS) break;
  }
  if (folders.length === 0) return null;
  const root = inferRoot(folders, context);
  return { roots: root === null ? [] : [root], isInferred: true };
}

/** Null if these roots are this workspace, a part of it, or a folder that holds it. */
export function getRecordedOrigin(roots: string[], context: Context): Origin | null {
  const own = getOwnRoots(context);
  const overlaps = (root: string): boolean =>
    root.startsWith('/') === own[0]?.startsWith('/') &&
    own.some((other) => isInside(root, other) || isInside(other, root));
  if (roots.length === 0 || own.length === 0 || roots.some(overlaps)) return null;
  return { roots, isInferred: false };
}

/** The workspace roots in the first recording that names any. */
export async function readRecordedRoots(
  { recordings }: Conversation,
  context: Context,
): Promise<string[]> {
  for await (const read of new EventStore(context).readAll(recordings)) {
    const roots = isNote(read) ? [] : getWorkspaces(read.event.payload);
    if (roots.length > 0) return roots;
  }
  return [];
}

function getOwnRoots({ workspaces }: Context): string[] {
  return workspaces.flatMap((root) => [root, resolveRealPath(root)]);
}

/** The project that most of the folders are in: a repository, or else their common folder. */
function inferRoot(folders: string[], { home, workspaces }: Context): string | null {
  const isAboveProjects = (folder: string): boolean =>
    ABOVE_PROJECTS.test(folder) ||
    (folder.startsWith('/') && [home, ...workspaces].some((path) => isInside(path, folder)));
  let [root, inside] = [null as string | null, folders.map((folder) => folder.split('/'))];
  for (let depth = 0; ; depth++) {
    const counts = new Map<string | undefined, number>();
    for (const names of inside) counts.set(names[depth], (counts.get(names[depth]) ?? 0) + 1);
    if (root === null) counts.delete(undefined);
    const [name] = [...counts].sort((a, b) => b[1] - a[1])[0] ?? [];
    if (name === undefined || (root !== null && counts.size > 1)) return root;
    inside = inside.filter((names) => names[depth] === name);
    const folder = inside[0]?.slice(0, depth + 1).join('/') ?? '';
    if (isAboveProjects(folder)) continue;
    root = folder;
    if (tryStat(join(root, '.git'))) return root;
  }
}

/** The event as it would be if the conversation had taken place in this workspace. */
export function moveToWorkspace(event: HookEvent, { roots }: Origin, context: Context): HookEvent {
  if (roots.length === 0) return event;
  const original = { ...event, payload: { ...event.payload, workspacePaths: roots } };
  const { payload } = rerootEvent(original, context.workspaces);
  // The conversation's own files stay where they are.
  for (const field of ['transcriptPath', 'artifactDirectoryPath']) {
    if (event.payload[field] !== undefined) payload[field] = event.payload[field];
  }
  return { ...event, payload };
}

/** It is only a warning if the paths that hooks get may not be those of a call made here. */
export function describeOrigin({ roots, isInferred }: Origin, isMoved: boolean): Note {
  const where = roots.length > 0 ? `, ${formatList(roots, 'and')}` : '';
  const source = `This conversation ${isInferred ? 'seems to be' : 'is'} from another workspace${where}.`;
  const effect =
    isMoved && roots.length > 0
      ? "Its paths were replaced with this workspace's."
      : 'Its paths were kept, so a guard may stop a call only for being outside this workspace.';
  const level = isMoved && !isInferred ? 'info' : 'warning';
  return createNote(level, OTHER_WORKSPACE, `${source} ${effect}`);
}
