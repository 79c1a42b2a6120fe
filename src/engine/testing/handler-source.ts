import { getScripts } from '../check/scripts';
import type { Context } from '../model/context';
import type { HandlerRef } from '../model/hook';
import { InputError } from '../text/errors';
import { readSource } from '../text/source-file';

/** A handler's command and the text of its scripts, as far as they can be found and read. */
export function sourceOfHandler(declared: HandlerRef, context: Context): string {
  const scripts = getScripts(declared, context).map(({ path }) => textOf(path));
  return [declared.handler.command, ...scripts].join('\n');
}

function textOf(path: string): string {
  try {
    return readSource(path).text;
  } catch (error) {
    if (error instanceof InputError) return '';
    throw error;
  }
}
