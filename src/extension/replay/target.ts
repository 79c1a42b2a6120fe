import {
  formatPath,
  openNamedFile,
  quote,
  type Context,
  type HandlerRef,
  type HookSet,
} from '../../engine/index';

/** Limits a replay to some handlers. A row of the Hooks view is one, and so is `{ file, hook }`. */
export interface ReplayTarget {
  /** The system that `event` belongs to. A `file` implies it. */
  system?: string | null;
  file?: string | null;
  hook?: string | null;
  event?: string | null;
  handlerId?: string | null;
}

/** Only the limits, without the rest of a row, so that it can be compared and stored. */
export function toPlainTarget({
  system,
  file,
  hook,
  event,
  handlerId,
}: ReplayTarget): ReplayTarget {
  const limits = Object.entries({ system, file, hook, event, handlerId });
  return Object.fromEntries(limits.filter(([, value]) => typeof value === 'string'));
}

export function isInTarget({ file, hook, handler }: HandlerRef, target: ReplayTarget): boolean {
  return (
    (target.system ?? file.system) === file.system &&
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
): (ref: HandlerRef) => boolean {
  const file = target.hook ? undefined : files.find(({ path }) => path === target.file);
  const registered = new Set(file?.registeredHooks);
  return (ref) => isInTarget(file && registered.has(ref.hook) ? { ...ref, file } : ref, target);
}

/** Null when the target leaves nothing out. */
export function describeTarget(
  { file, hook, handlerId }: ReplayTarget,
  context: Context,
): string | null {
  if (hook) return handlerId ? `one handler of ${quote(hook)}` : `the hook ${quote(hook)}`;
  return file ? `the hooks in ${formatPath(file, context)}` : null;
}

/** A CodeLens can name a file outside the workspace, which is then loaded with its own hook set. */
export async function includeTargetFile({ file }: ReplayTarget, set: HookSet): Promise<HookSet> {
  if (!file || set.files.some(({ path }) => path === file)) return set;
  return (await openNamedFile(file, set.context)).set;
}

/** The id of the system that a target is limited to, if any. */
export function getTargetSystem({ system, file }: ReplayTarget, { files }: HookSet): string | null {
  return files.find(({ path }) => path === file)?.system ?? system ?? null;
}
