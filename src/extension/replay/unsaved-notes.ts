import {
  createNote,
  formatList,
  formatPath,
  getHookAndScriptPaths,
  type HookSet,
  type Note,
} from '../../engine/index';
import { unsavedDocuments } from '../store/workspace-context';

/** Says so when a hook file or script that the replay reads has unsaved text. */
export function unsavedNotes(set: HookSet): Note[] {
  const unsaved = unsavedDocuments();
  if (unsaved.size === 0) return [];
  const names = [...getHookAndScriptPaths(set)]
    .filter((path) => unsaved.has(path))
    .map((path) => formatPath(path, set.context));
  if (names.length === 0) return [];
  const text = `Unsaved changes in ${formatList(names, 'and')} were not used: a replay reads the disk, as the host does. Save, and run it again.`;
  return [createNote('warning', 'unsaved', text)];
}
