// The first release wrote a script for each guard recipe. One that is unchanged can be upgraded.
import { join } from 'node:path';
import type { HandlerRef } from '../../../model/hook';
import { getChecksum } from '../../../text/checksum';
import { readTextOrEmpty } from '../../../text/source-file';

const FILE_TOOLS =
  'read_file|view_file|write_file|write_to_file|edit_file|replace_file_content|multi_replace_file_content|grep_search';

/** The checksums of each script, and of its tests by `hashTests`, and its matcher, as released. */
const RELEASED = [
  { recipe: 'guard-commands', script: '68ca0cc7', tests: 'ad729bc4', matcher: 'run_command' },
  {
    recipe: 'protect-files',
    script: '87c23535',
    tests: '17b09e58',
    matcher: `run_command|${FILE_TOOLS}`,
  },
  { recipe: 'secrets', script: 'd8fb6aeb', tests: '2d99abde', matcher: null },
  { recipe: 'steer', script: 'a3b56292', tests: '6af11c81', matcher: 'run_command' },
];

const COMMAND = /^node (hooks\/[\w-]+\.mjs) PreToolUse$/;

export interface FirstScript {
  path: string;
  recipe: string;
  isUnchanged: boolean;
  /** The checksum of the tests that came with it. */
  tests: string;
  /** The matcher that came with it. */
  matcher: string | null;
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
  const { recipe, script, tests, matcher } = released;
  return { path, recipe, tests, matcher, isUnchanged: getChecksum(text) === script };
}
