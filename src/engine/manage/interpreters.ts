import type { Context } from '../model/context';
import { EditError } from '../text/errors';
import { quote } from '../text/format';

export async function isOnPath(program: string, { env }: Context): Promise<boolean> {
  const { default: which } = await import('which');
  const path = env.PATH ?? env.Path;
  return Boolean(path && (await which(program, { path, nothrow: true })));
}

/** The first of an interpreter's names that is on PATH. */
export async function interpreterOf(
  programs: readonly string[],
  context: Context,
): Promise<string | null> {
  // On Windows "python3" is most often a stub that opens the Store.
  const names = context.platform === 'win32' ? programs.toReversed() : programs;
  for (const name of names) if (await isOnPath(name, context)) return name;
  return null;
}

export async function requireInterpreter(
  programs: readonly string[],
  context: Context,
): Promise<string> {
  const found = await interpreterOf(programs, context);
  if (found !== null) return found;
  throw new EditError(
    `${quote(programs[0] ?? '')} is not on PATH, so the hook would fail each time it fires, and could block what it guards. Install it, or choose another language.`,
  );
}
