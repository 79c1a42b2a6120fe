import { extname } from 'node:path';
import type { ConfigLocation, HookSet } from '../model/hook';
import { InputError } from '../text/errors';
import { quote, slugify } from '../text/format';
import { isLink, tryStat } from '../text/paths';
import { findFile } from './locate';

/** Returns `preferred` if it is free, or else the first free one of `preferred-2` and so on. */
export function findUnusedName(preferred: string, isTaken: (name: string) => boolean): string {
  let name = preferred;
  for (let number = 2; isTaken(name); number++) name = `${preferred}-${number}`;
  return name;
}

/** Like `findUnusedName`, for a file. `reserved` holds paths that are about to be written. */
export function findUnusedPath(wanted: string, reserved?: ReadonlySet<string>): string {
  const extension = extname(wanted);
  const isTaken = (path: string): boolean =>
    tryStat(path) !== null || isLink(path) || Boolean(reserved?.has(path));
  const stem = wanted.slice(0, wanted.length - extension.length);
  return findUnusedName(stem, (name) => isTaken(name + extension)) + extension;
}

/** Returns a name that no other hook of the system has, so that the new hook shadows none. */
export function suggestName(
  preferred: string,
  { system }: ConfigLocation,
  { files }: HookSet,
  reserved: readonly string[] = [],
): string {
  const hooks = files.flatMap((file) => (file.system === system ? file.hooks : []));
  const taken = new Set([...hooks.map(({ name }) => name), ...reserved]);
  return findUnusedName(preferred, (name) => taken.has(name));
}

export function isNameTaken(name: string, location: ConfigLocation, set: HookSet): boolean {
  return findFile(set, location)?.hooks.some((hook) => hook.name === name) ?? false;
}

/** With a name that is in use, the handler would be added to the existing hook. */
export function requireNewName(name: string, location: ConfigLocation, set: HookSet): void {
  if (!isNameTaken(name, location, set)) return;
  throw new InputError(`The name ${quote(name)} is already used in this file. Choose another.`);
}

/** A name for a new hook or its script. */
export function toHookName(text: string): string {
  return slugify(text, 60) || 'hook';
}
