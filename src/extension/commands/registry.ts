import * as vscode from 'vscode';
import { describeError, InputError } from '../../engine/index';
import { escapeNotification } from '../plain-text';
import type { Commands } from '../services';
import { requireTrust, RestrictedModeError } from '../trust';

export class CommandRegistry implements Commands {
  readonly requireTrust = requireTrust;

  constructor(private readonly extension: vscode.ExtensionContext) {}

  register<Args extends unknown[]>(id: string, run: (...args: Args) => unknown): void {
    this.extension.subscriptions.push(
      vscode.commands.registerCommand(id, (...args: Args) => this.attempt(() => run(...args))),
    );
  }

  async attempt<T>(action: () => T | PromiseLike<T>): Promise<T | undefined> {
    try {
      return await action();
    } catch (error) {
      // Not awaited: a notification's promise lasts until the user closes it.
      void showFailure(error);
      return undefined;
    }
  }
}

async function showFailure(error: unknown): Promise<void> {
  if (isCancellation(error)) return;
  if (error instanceof RestrictedModeError) {
    const wanted = await vscode.window.showWarningMessage(error.message, 'Manage Workspace Trust');
    if (wanted) await vscode.commands.executeCommand('workbench.trust.manage');
  } else if (error instanceof InputError) {
    await vscode.window.showErrorMessage(escapeNotification(error.message));
  } else {
    console.error(error);
    await vscode.window.showErrorMessage(
      escapeNotification(`Hookbench failed: ${describeError(error)}`),
    );
  }
}

function isCancellation(error: unknown): boolean {
  return (
    error instanceof vscode.CancellationError || (error as Error | null)?.name === 'AbortError'
  );
}
