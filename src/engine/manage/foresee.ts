import { checkFile } from '../check/report';
import { formatFinding, type Finding } from '../model/finding';
import { getHooks, type ConfigLocation, type Hook, type HookSet } from '../model/hook';
import type { WorkspaceEdit } from '../model/workspace-edit';
import { getSystem } from '../systems/registry';
import { EditError, InputError } from '../text/errors';
import { quote } from '../text/format';
import { formatPath } from '../text/paths';
import { applyTextEdits } from '../text/span';
import { fileAt } from './locate';

const NO_PROGRAM = 'program-not-found';

/** One system's hooks, before and after a plan that writes to `place`. */
export interface EditPreview {
  place: ConfigLocation;
  before: HookSet;
  after: HookSet;
}

/** Tries a plan in memory. It throws where the plan would be refused. */
export async function previewEdit(
  { operations }: WorkspaceEdit,
  place: ConfigLocation,
  set: HookSet,
): Promise<EditPreview> {
  const system = getSystem(place.system);
  const unsaved = new Map(set.context.unsaved);
  for (const edit of operations) {
    if (edit.kind !== 'edit') continue;
    const file = fileAt(set, edit);
    if (file?.loads === null) {
      throw new InputError(`${edit.path} was not changed. ${file.failure?.message}`);
    }
    const text = file?.text ?? edit.emptyText;
    unsaved.set(edit.path, applyTextEdits(text, edit.edit(text)));
  }
  // A missing interpreter is refused even by a user who has silenced the warning.
  const ignoredRules = set.context.ignoredRules.filter((rule) => rule !== NO_PROGRAM);
  const context = { ...set.context, ignoredRules, unsaved };
  return {
    place,
    before: {
      context: { ...set.context, ignoredRules },
      files: set.files.filter((file) => file.system === system.id),
    },
    after: {
      context,
      files: await system.load(including(place, await system.discover(context)), context),
    },
  };
}

/** Discovery doesn't look into a folder that is yet to be made. The strongest file is first. */
function including(place: ConfigLocation, found: ConfigLocation[]): ConfigLocation[] {
  if (found.some(({ path }) => path === place.path)) return found;
  if (place.scope === 'workspace') return [place, ...found];
  const isStronger = ({ scope }: ConfigLocation): boolean => scope === 'workspace';
  return [...found.filter(isStronger), place, ...found.filter((it) => !isStronger(it))];
}

/** Which hooks start or stop running by the way, and whether the one named `hook` would run. */
export function stateRemarks({ place, before, after }: EditPreview, hook: string | null): string[] {
  const keyOf = ({ file, name, handlers }: Hook): string =>
    JSON.stringify([file, name, handlers[0]?.event]);
  const earlier = new Map(getHooks(before.files).map((it) => [keyOf(it), it.state]));
  return getHooks(after.files).flatMap((now) => {
    const was = earlier.get(keyOf(now));
    const isOwn = now.file === place.path && now.name === hook;
    const subject = `${quote(now.name)} in ${formatPath(now.file, after.context)}`;
    const isLost = now.state === 'shadowed' || now.state === 'dropped';
    if (isOwn) return isLost ? `${subject} will not run. ${now.stateReason}` : [];
    if (was === 'active' && isLost) return `${subject} will stop running here. ${now.stateReason}`;
    const isFreed = was === 'shadowed' && now.state === 'active';
    return isFreed ? `${subject} will start to run here, since nothing hides it any more.` : [];
  });
}

/** For a new or changed handler: also what the checker would newly say. It refuses a missing program. */
export function handlerRemarks(
  outlook: EditPreview,
  hook: string,
  except: string[] = [],
): string[] {
  const findingsIn = (set: HookSet): Finding[] => {
    const file = fileAt(set, outlook.place);
    return file ? checkFile(file, set).findings.filter((finding) => finding.hook === hook) : [];
  };
  const known = findingsIn(outlook.before).map(({ message }) => message);
  const added = findingsIn(outlook.after).filter(({ message }) => {
    const at = known.indexOf(message);
    return at === -1 || known.splice(at, 1).length === 0;
  });
  const missing = added.find(({ rule }) => rule === NO_PROGRAM);
  if (missing) throw new EditError(formatFinding(missing));
  const hasOwnRemark = ({ effect, span }: Finding): boolean =>
    effect === 'file-dropped' ||
    getHooks(outlook.after.files).some((it) => it.name === hook && it.span.offset === span.offset);
  const told = added.filter(
    (finding) =>
      finding.severity !== 'hint' && !except.includes(finding.rule) && !hasOwnRemark(finding),
  );
  return [...stateRemarks(outlook, hook), ...told.map(formatFinding)];
}
