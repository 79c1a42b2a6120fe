// What the buttons and links of a handler's row in the replay panel do.
import * as vscode from 'vscode';
import {
  formatCommandLine,
  type Context,
  type HookSet,
  type SourceLocation,
  type Step,
} from '../../engine/index';
import { findDebugpy, suggestPythonDebugger } from '../debug/editor-debugger';
import { requireTrust } from '../trust';
import { getStepScripts } from './step-handler';

/** Opens the file in another group than the panel's, so that both can be seen. */
export async function openBeside(path: string, at?: SourceLocation): Promise<void> {
  const { activeTabGroup, all } = vscode.window.tabGroups;
  const shown = vscode.window.visibleTextEditors.find(({ document }) => document.fileName === path);
  const other = all.find((group) => group !== activeTabGroup);
  const cursor = at && new vscode.Position(at.line - 1, at.column - 1);
  await vscode.window.showTextDocument(vscode.Uri.file(path), {
    selection: cursor && new vscode.Range(cursor, cursor),
    viewColumn: shown?.viewColumn ?? other?.viewColumn ?? vscode.ViewColumn.Beside,
  });
}

export async function copyAsCommand({ launch }: Step, { platform }: Context): Promise<void> {
  if (launch) await vscode.env.clipboard.writeText(formatCommandLine(launch, platform));
}

/** Shows the script that a debugger will stop in. False if the handler can't be debugged. */
export async function prepareToDebug(step: Step, set: HookSet): Promise<boolean> {
  requireTrust();
  const scripts = getStepScripts(step, set);
  const isPython = scripts.length > 0 && scripts.every(({ language }) => language === 'python');
  if (isPython && findDebugpy() === null) {
    void suggestPythonDebugger();
    return false;
  }
  const script = scripts.find(({ language }) => language === 'node' || language === 'python');
  if (!script) return true;
  await openBeside(script.path);
  if (vscode.debug.breakpoints.some(({ enabled }) => enabled)) return true;
  const message = 'No breakpoint is set. Click to the left of a line number to add one.';
  return (await vscode.window.showInformationMessage(message, 'Start debugging')) !== undefined;
}
