import { getScripts } from '../check/scripts';
import type { Context } from '../model/context';
import type { HandlerRef } from '../model/hook';
import { InputError } from '../text/errors';
import { readSource } from '../text/source-file';

/** A handler's command and the text of its scripts, as far as they can be found and read. */
export function readHandlerSource(ref: HandlerRef, context: Context): string {
  const scripts = getScripts(ref, context).map(({ path }) => readScript(path));
  return [ref.handler.command, ...scripts].join('\n');
}

function readScript(path: string): string {
  try {
    return readSource(path).text;
  } catch (error) {
    if (error instanceof InputError) return '';
    throw error;
  }
}
