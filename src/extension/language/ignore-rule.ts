// The command behind "Ignore for this hook" and "Ignore this rule".
import * as vscode from 'vscode';
import { createIgnoreEdit, formatPath, type IgnoreRequest } from '../../engine/index';
import { applyProposal } from '../authoring/edit-command';
import { escapeLabel } from '../escape';
import type { Services } from '../services';

export const IGNORE_COMMAND = 'hookbench.ignoreRule';
const STATUS_MS = 5000;

export function registerIgnoreRule(services: Services): void {
  services.commands.register(IGNORE_COMMAND, async (request: IgnoreRequest) => {
    const context = services.store.getContext();
    await applyProposal(services, { plan: { operations: [createIgnoreEdit(request, context)] } });
    const message = `Added ${request.rule} to "ignore" in ${formatPath(request.path, context)}`;
    vscode.window.setStatusBarMessage(`$(eye-closed) ${escapeLabel(message)}`, STATUS_MS);
  });
}
