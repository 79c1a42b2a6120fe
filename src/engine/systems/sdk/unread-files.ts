import type { Context } from '../../model/context';
import type { HookFile } from '../../model/hook';
import type { Unchecked } from '../../model/unchecked';
import { describeLimit, LIMITS } from '../../text/limits';
import { tryStat } from '../../text/paths';
import { SYSTEM_ID } from './model';
import { prefilterFile } from './prefilter';
import { getScan } from './scan';

/** The folders and Python files that the scan reached, and could not look into. */
export async function findUnreadFiles(
  files: readonly HookFile[],
  context: Context,
): Promise<Unchecked[]> {
  const scan = getScan(context);
  const results = await Promise.all(context.workspaces.map((root) => scan.findPythonFiles(root)));
  // Where nothing uses the SDK, a closed folder is most likely a database's or a container's.
  const describeUnreadable = (path: string): Unchecked => ({
    path,
    system: SYSTEM_ID,
    level: files.length > 0 ? 'warning' : 'info',
    reason:
      "It can't be read, so it wasn't searched for SDK hooks. Fix its permissions, or add it to .gitignore or .ignore.",
  });
  const describeLarge = (path: string): Unchecked => ({
    path,
    system: SYSTEM_ID,
    level: 'warning',
    reason: `It is ${describeLimit('configBytes')}, so any SDK hooks in it were not read. Move them to a smaller file, or add it to .gitignore or .ignore.`,
  });
  const unread = [...new Set(results.flatMap(({ paths }) => paths))].filter(
    (path) => prefilterFile(path, context, scan.prefilterSavedFile) === 'unread',
  );
  return [
    ...[...new Set(results.flatMap(({ unreadableFolders }) => unreadableFolders))].map(
      describeUnreadable,
    ),
    ...unread.map((path) =>
      (tryStat(path)?.size ?? 0) > LIMITS.configBytes
        ? describeLarge(path)
        : describeUnreadable(path),
    ),
  ];
}
