// The rows and the heading that say what the Hooks view doesn't cover.
import {
  formatCount,
  formatPath,
  getKnownFaults,
  getUnchecked,
  isFile,
  type Context,
  type HookSet,
  type Unchecked,
} from '../../engine/index';
import { createRow, toContextValue, type Row } from './row';

const WARNING_ICON = { name: 'warning', color: 'list.warningForeground' };

/** A file that doesn't load has a row of its own, so these are only the ones that have none. */
export function createUncheckedRows(set: HookSet): Row[] {
  const shown = new Set(set.files.map(({ path }) => path));
  const unchecked = getUnchecked(set).filter(({ path }) => !shown.has(path));
  const hasWarning = unchecked.some(({ level }) => level === 'warning');
  // With only other agents' files, the view stays empty so that its welcome can offer the import.
  if (unchecked.length === 0 || (shown.size === 0 && !hasWarning)) return [];
  return [
    createRow({
      kind: 'group',
      label: 'Not checked',
      tooltip: ['Places that may hold hooks, and that this view and the Problems panel leave out.'],
      icon: hasWarning ? WARNING_ICON : { name: 'eye-closed' },
      children: unchecked.map((item) => createUncheckedRow(item, set.context)),
    }),
  ];
}

function createUncheckedRow({ path, reason, level, canImport }: Unchecked, context: Context): Row {
  return createRow({
    kind: 'unchecked',
    key: path,
    label: formatPath(path, context).replace(/^\.$/, 'Part of this folder'),
    description: [reason],
    tooltip: [path, reason],
    icon: level === 'warning' ? WARNING_ICON : { name: 'info' },
    uncheckedFile: isFile(path) ? path : undefined,
    contextValue: toContextValue('unchecked', { importHooks: Boolean(canImport) }),
  });
}

/** The dim text beside the view's title, and the sentence above its rows. Either may be empty. */
export function getViewHeading(set: HookSet): { description: string; message: string } {
  const { agyVersion } = set.context;
  const gaps = getUnchecked(set).filter(({ level }) => level === 'warning').length;
  const parts = [
    ...(agyVersion ? [`agy ${agyVersion}`] : []),
    ...(gaps > 0 ? [`${formatCount(gaps, 'place')} not covered`] : []),
  ];
  // A note that is true of a whole platform would stay there for good, so a version must be chosen.
  const notes = agyVersion ? getKnownFaults(set) : [];
  return { description: parts.join(' · '), message: notes.map(({ text }) => text).join(' ') };
}
