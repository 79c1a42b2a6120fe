import type { FileReport } from './finding';
import type { HandlerRef } from './hook';

/** A JSON file that defines no hooks, and is checked beside them: a project file, or a policy. */
export interface CheckedDataFile {
  kind: 'project' | 'policy';
  path: string;
  /** The project folder that it belongs to; null for the user's own files. */
  root: string | null;
  /** Without a byte order mark. */
  text: string;
  /** The handlers that read it. */
  readers: HandlerRef[];
  report: FileReport;
}
