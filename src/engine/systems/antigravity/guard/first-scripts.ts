// The first release wrote a script for each guard recipe. One that is unchanged can be upgraded.
import { join } from 'node:path';
import type { HandlerRef } from '../../../model/hook';
import { getChecksum } from '../../../text/checksum';
import { readTextOrEmpty } from '../../../text/source-file';

/** The checksums of each script, and of its tests by `hashTests`, as they were released. */
const RELEASED = [
  { recipe: 'guard-commands', script: '68ca0cc7', tests: 'ad729bc4' },
  { recipe: 'protect-files', script: '87c23535', tests: '17b09e58' },
  { recipe: 'secrets', script: 'd8fb6aeb', tests: '2d99abde' },
  { recipe: 'steer', script: 'a3b56292', tests: '6af11c81' },
];

const COMMAND = /^node (hooks\/[\w-]+\.mjs) PreToolUse$/;

export interface FirstScript {
  path: string;
  recipe: string;
  isUnchanged: boolean;
  /** The checksum of the tests that came with it. */
  tests: string;
}

/** Null unless the handler runs such a script, with the command that was written for it. */
export function findFirstScript({
  file,
  handler,
}: Pick<HandlerRef, 'file' | 'handler'>): FirstScript | null {
  const name = COMMAND.exec(handler.command)?.[1];
  if (!name || file.workingDirectory === null) return null;
  const path = join(file.workingDirectory, name);
  const text = readTextOrEmpty(path);
  const released = RELEASED.find(({ recipe }) => text.startsWith(`// ${recipe}: `));
  if (!released) return null;
  const { recipe, script, tests } = released;
  return { path, recipe, tests, isUnchanged: getChecksum(text) === script };
}
