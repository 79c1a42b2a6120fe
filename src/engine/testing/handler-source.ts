import { getScripts } from '../checking/scripts';
import type { Context } from '../core/context';
import { InputError } from '../core/errors';
import type { HandlerRef } from '../core/model';
import { readSource } from '../core/source-file';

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
