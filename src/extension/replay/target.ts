import {
  formatPath,
  openNamedFile,
  quote,
  type Context,
  type HandlerRef,
  type HookSet,
} from '../../engine/index';

/** Narrows a replay. A tree row fits, and so does a plain `{ file, hook }`. */
export interface ReplayTarget {
  file?: string | null;
  hook?: string | null;
  event?: string | null;
  handlerId?: string | null;
}

export function isInTarget({ file, hook, handler }: HandlerRef, target: ReplayTarget): boolean {
  return (
    (target.file ?? file.path) === file.path &&
    (target.hook ?? hook.name) === hook.name &&
    (target.event ?? handler.event) === handler.event &&
    (target.handlerId ?? handler.id) === handler.id
  );
}

/** Replaying a whole file also runs the hooks of other files that it registers. */
export function createTargetFilter(
  target: ReplayTarget,
  { files }: HookSet,
): (one: HandlerRef) => boolean {
  const file = target.hook ? undefined : files.find(({ path }) => path === target.file);
  const registered = new Set(file?.registers);
  return (one) => isInTarget(file && registered.has(one.hook) ? { ...one, file } : one, target);
}

/** Null when the target leaves nothing out. */
export function describeTarget(
  { file, hook, handlerId }: ReplayTarget,
  context: Context,
): string | null {
  if (hook) return handlerId ? `one handler of ${quote(hook)}` : `the hook ${quote(hook)}`;
  return file ? `the hooks in ${formatPath(file, context)}` : null;
}

/** A CodeLens can name a file that lies outside the workspace. It is loaded in its own setting. */
export async function includeTargetFile({ file }: ReplayTarget, set: HookSet): Promise<HookSet> {
  if (!file || set.files.some(({ path }) => path === file)) return set;
  return (await openNamedFile(file, set.context)).set;
}
