// Applies a plan in memory, to warn the user of side effects before any file changes.
import {
  describeSurprises,
  formatNames,
  getEditEffects,
  type EditEffect,
} from '../check/edit-effects';
import { includeLocation } from '../check/fix-all';
import { checkFile } from '../check/report';
import { getPolicyPath, getScripts } from '../check/scripts';
import { formatFinding, type Finding } from '../model/finding';
import {
  getHooks,
  type ConfigLocation,
  type HandlerRef,
  type Hook,
  type HookSet,
} from '../model/hook';
import type { WorkspaceEdit } from '../model/workspace-edit';
import { planEvent } from '../replay/session';
import { getSystem } from '../systems/registry';
import { EditError, InputError } from '../text/errors';
import { quote } from '../text/format';
import { formatPath } from '../text/paths';
import { applyTextEdits } from '../text/span';
import { findFile } from './locate';
import { requireEditing, type Plan } from './plan';

const PROGRAM_NOT_FOUND = 'program-not-found';

/** One system's hooks, before and after a plan that writes to `location`. */
export interface EditPreview {
  location: ConfigLocation;
  before: HookSet;
  after: HookSet;
  /** What the plan will start, stop, widen or break. */
  effects: EditEffect[];
}

/** Throws the same errors that applying the plan would. */
export async function previewEdit(
  { operations }: WorkspaceEdit,
  location: ConfigLocation,
  set: HookSet,
): Promise<EditPreview> {
  const system = getSystem(location.system);
  const unsaved = new Map(set.context.unsaved);
  for (const edit of operations) {
    if (edit.kind === 'write' && edit.isHookFile)
      unsaved.set(edit.path, new TextDecoder().decode(edit.bytes));
    if (edit.kind !== 'edit') continue;
    const file = findFile(set, edit);
    if (file?.loads === null) {
      throw new InputError(`${edit.path} was not changed. ${file.failure?.message}`);
    }
    const text = file?.text ?? edit.emptyText;
    unsaved.set(edit.path, applyTextEdits(text, edit.edit(text)));
  }
  // The set's own memo must not learn of text that may never be written.
  const context = { ...set.context, unsaved, memo: new Map() };
  const files = set.files.filter((file) => file.system === system.id);
  const found = findFile(set, location) ? files : await system.discover(context);
  const before = { context: set.context, files };
  const after = { context, files: await system.load(includeLocation(location, found), context) };
  // A script or policy that the plan writes isn't on disk yet, so its handler only seems to fail.
  const written = new Set(operations.map(({ path }) => path));
  const isPending = ({ hook, handler }: EditEffect): boolean => {
    const file = after.files.find(({ path }) => path === hook.file);
    if (!file || !handler) return false;
    const ref = { file, hook, handler };
    const paths = [
      ...getScripts(ref, context).map(({ path }) => path),
      getPolicyPath(ref, context),
    ];
    return paths.some((path) => path !== null && written.has(path));
  };
  const effects = getEditEffects(before, after).filter(
    (effect) => effect.kind !== 'break' || !isPending(effect),
  );
  return { location, before, after, effects };
}

/** The plan, with a warning for each surprising effect. That the hook `toggled` starts is none. */
export async function addWarnings(
  plan: Plan,
  location: ConfigLocation,
  set: HookSet,
  toggled: string,
): Promise<Plan> {
  const { effects } = await previewEdit(plan, location, set);
  const unasked = effects.filter(
    ({ kind, hook, handler }) => kind !== 'start' || hook.name !== toggled || handler,
  );
  return { ...plan, warnings: [...(plan.warnings ?? []), ...describeSurprises(unasked)] };
}

/** Warns of what happens to other hooks, and if the one named `hook` won't run or will fail. */
export function getStateWarnings(
  { location, after, effects }: EditPreview,
  hook: string | null,
): string[] {
  const isEdited = ({ file, name }: Hook): boolean => file === location.path && name === hook;
  const blocked = getHooks(after.files)
    .filter((it) => isEdited(it) && (it.state === 'shadowed' || it.state === 'dropped'))
    .map(
      (it) =>
        `${quote(it.name)} in ${formatPath(it.file, after.context)} will not run. ${it.stateReason}`,
    );
  const unasked = effects.filter((it) => it.handler !== undefined || !isEdited(it.hook));
  return [...blocked, ...describeSurprises(unasked)];
}

/** The findings that a new or changed handler adds. Throws if its program is missing. */
export function getFindingWarnings(
  preview: EditPreview,
  hook: string,
  ignoredRules: string[] = [],
): string[] {
  const getFindings = (set: HookSet): Finding[] => {
    const file = findFile(set, preview.location);
    const { findings = [], ignored = [] } = file ? checkFile(file, set) : {};
    // A missing interpreter is an error even if the user ignores that rule.
    return [...findings, ...ignored.filter(({ rule }) => rule === PROGRAM_NOT_FOUND)].filter(
      (finding) => finding.hook === hook,
    );
  };
  const known = getFindings(preview.before).map(({ message }) => message);
  const added = getFindings(preview.after).filter(({ message }) => {
    const at = known.indexOf(message);
    return at === -1 || known.splice(at, 1).length === 0;
  });
  const missing = added.find(({ rule }) => rule === PROGRAM_NOT_FOUND);
  if (missing) throw new EditError(formatFinding(missing));
  const isStateWarning = ({ effect, span }: Finding): boolean =>
    effect === 'file-dropped' ||
    getHooks(preview.after.files).some((it) => it.name === hook && it.span.offset === span.offset);
  const reported = added.filter(
    (finding) =>
      finding.severity !== 'hint' &&
      !ignoredRules.includes(finding.rule) &&
      !isStateWarning(finding),
  );
  return reported.map(formatFinding);
}

/** Warns, for each event, of the hooks whose order changes when `from` is renamed to `to`. */
export function getOrderWarnings(
  { location, before, after }: EditPreview,
  from: string,
  to: string,
): string[] {
  const warnings = getSystem(location.system).events.flatMap(({ name: event }) => {
    const getSiblings = (set: HookSet, name: string): Siblings =>
      splitOrder(planEvent(set, location.system, event, null), name);
    const [was, now] = [getSiblings(before, from), getSiblings(after, to)];
    const moves = [
      ['before', now.later.filter((name) => was.earlier.includes(name)), 'after'],
      ['after', now.earlier.filter((name) => was.later.includes(name)), 'before'],
    ] as const;
    return moves
      .filter(([, overtaken]) => overtaken.length > 0)
      .map(
        ([side, overtaken, other]) =>
          `On ${event}, ${quote(to)} will run ${side} ${formatNames(overtaken)}, no longer ${other}.`,
      );
  });
  return warnings.length > 0
    ? [...warnings, requireEditing(location).describeOrder(after.context)]
    : [];
}

interface Siblings {
  earlier: string[];
  later: string[];
}

function splitOrder(order: readonly HandlerRef[], name: string): Siblings {
  const names = [...new Set(order.map(({ hook }) => hook.name))];
  const at = names.indexOf(name);
  return at === -1
    ? { earlier: [], later: [] }
    : { earlier: names.slice(0, at), later: names.slice(at + 1) };
}
