// Connects a replay's waiting processes to the editor's own debuggers.
import { join } from 'node:path';
import * as vscode from 'vscode';
import {
  createDebugger,
  getDebugScripts,
  InputError,
  quote,
  type HandlerRef,
  type ReplayOptions,
} from '../../engine/index';
import { requireTrust } from '../trust';
import { createAttachConfiguration } from './configuration';

const PYTHON_DEBUGGER = 'ms-python.debugpy';

/** The extension ships debugpy, so the hook's own Python doesn't need it installed. */
export function findDebugpy(): string | null {
  const extension = vscode.extensions.getExtension(PYTHON_DEBUGGER);
  return extension ? join(extension.extensionPath, 'bundled', 'libs') : null;
}

export async function suggestPythonDebugger(): Promise<void> {
  const message = `Debugging a Python hook needs the Python Debugger extension. Install or enable ${PYTHON_DEBUGGER}, then debug again.`;
  if (await vscode.window.showWarningMessage(message, 'Show extension'))
    await vscode.commands.executeCommand('workbench.extensions.search', `@id:${PYTHON_DEBUGGER}`);
}

/** The `debug` option for a replay or a test run. */
export function createEditorDebugger(
  includes: (ref: HandlerRef) => boolean,
  testRun?: vscode.TestRun,
): NonNullable<ReplayOptions['debug']> {
  requireTrust();
  const debugpy = findDebugpy();
  const start = createDebugger({
    includes,
    debugpy,
    attach: async (target, { file, hook }) => {
      const folder = vscode.workspace.getWorkspaceFolder(vscode.Uri.file(file.path));
      const configuration = createAttachConfiguration(target, hook.name);
      const options = { testRun, suppressSaveBeforeStart: true };
      if (await vscode.debug.startDebugging(folder, configuration, options)) return;
      throw new InputError(`The debugger didn't attach to ${quote(hook.name)}, so it was ended.`);
    },
  });
  let shouldSuggest = debugpy === null;
  return (ref, env, run) => {
    const scripts = shouldSuggest && includes(ref) ? getDebugScripts(ref, run.context) : [];
    if (scripts.some(({ language }) => language === 'python')) {
      shouldSuggest = false;
      void suggestPythonDebugger();
    }
    return start(ref, env, run);
  };
}
