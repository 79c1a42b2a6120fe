import { join, win32 } from 'node:path';
import type { Context } from '../../../../model/context';
import { capture } from '../host';
import { DATA_FOLDER, storeLayout } from '../store/layout';

export function scriptName({ platform }: Context): string {
  return platform === 'win32' ? 'record.ps1' : 'record.sh';
}

/** A copy outside the extension's folder, which an update or a removal takes away. */
export function scriptPath(context: Context): string {
  return join(storeLayout(context).data, scriptName(context));
}

/** Silence and exit status 0 are settled here, so that they hold whatever becomes of the script. */
export function recorderCommand(event: string, context: Context): string {
  if (context.platform !== 'win32') {
    const script = `"$HOME/${DATA_FOLDER}/${scriptName(context)}"`;
    return `exec >/dev/null 2>&1; trap 'exit 0' EXIT; set -- ${event}; . ${script}`;
  }
  // Older hosts break every quote, and only a relative path is sure to need none.
  const folder = win32.dirname(capture().recorder.place(context).path);
  const script = win32.relative(folder, scriptPath(context));
  const options = '-NoProfile -NonInteractive -ExecutionPolicy Bypass';
  return `powershell ${options} -File ${script} ${event} >nul 2>&1 & exit 0`;
}
