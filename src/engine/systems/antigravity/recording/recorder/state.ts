import { readFileSync } from 'node:fs';
import type { FileContent } from '../../../../edit/file-update';
import type { Context } from '../../../../model/context';
import { getStorePaths } from '../store/paths';

/** What stopping needs to restore the hook file. Its file also shows that recording was used. */
export interface RecorderState {
  version: 1;
  /** The hook file as it was, kept only if it had no hooks. Null if there was none. */
  emptyOriginal?: FileContent;
  /** The outermost folder that was made to hold the hook file. */
  madeFolder?: string;
}

export function readState(context: Context): RecorderState | null {
  try {
    const state = JSON.parse(readFileSync(getStorePaths(context).state, 'utf8')) as RecorderState;
    return state.version === 1 ? state : null;
  } catch {
    return null;
  }
}
