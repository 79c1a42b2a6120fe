import * as vscode from 'vscode';
import { describeError, InputError } from '../../engine/index';
import { escapeNotification } from '../escape';
import { requireTrust, RestrictedModeError } from '../trust';

export class CommandRegistry {
  /** Call before running any program. In Restricted Mode it throws, and `attempt` explains. */
  readonly requireTrust = requireTrust;

  constructor(private readonly extension: vscode.ExtensionContext) {}

  /** Registers a command for the extension's life, with failures shown as `attempt` does. */
  register<Args extends unknown[]>(id: string, run: (...args: Args) => unknown): void {
    this.extension.subscriptions.push(
      vscode.commands.registerCommand(id, (...args: Args) => this.attempt(() => run(...args))),
    );
  }

  /**
   * Shows a failure as one notification, and returns undefined. A cancelled action shows nothing.
   */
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
