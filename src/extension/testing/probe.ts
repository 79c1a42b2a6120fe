import * as vscode from 'vscode';
import {
  escapeControlCharacters,
  formatCount,
  getHandlersToProbe,
  InputError,
  probeHooks,
  truncate,
  type HandlerRef,
  type HookSet,
  type ProbeReport,
} from '../../engine/index';
import { toAbortSignal } from '../cancellation';
import { escapeNotification } from '../escape';
import type { ReplayTarget } from '../replay/target';
import type { Services } from '../services';
import { getUnsavedDocuments } from '../store/workspace-context';
import { summarizeProbe } from './probe-findings';
import { ProbeResults } from './probe-results';

const APPROVED_COMMANDS = 'hookbench.probedCommands';
const MAX_LISTED = 15;
const STATUS_MS = 8000;

export function registerProbe(services: Services): void {
  const { commands, extension, store } = services;
  const results = new ProbeResults(services);
  extension.subscriptions.push(results);

  const probe = async (hook?: string): Promise<void> => {
    commands.requireTrust();
    if (!(await saveHookFiles(services))) return;
    const set = await store.loadForRun();
    const handlers = getHandlersToProbe(set, hook);
    if (handlers.length === 0) {
      const cause = set.files.some(({ loads }) => !loads)
        ? " A hook file doesn't load. See the Problems panel."
        : '';
      throw new InputError(`There is no active handler to probe.${cause}`);
    }
    if (!(await confirmCommands(handlers, extension.workspaceState))) return;
    const reports = await runWithProgress(set, hook, handlers.length);
    // Load errors are already in the Problems panel.
    const loaded = reports.filter(({ loads }) => loads);
    await results.publish(loaded, set, hook);
    const { message, isClean, details } = summarizeProbe(loaded, set);
    if (loaded.some(({ findings }) => findings.length > 0))
      await vscode.commands.executeCommand('workbench.panel.markers.view.focus');
    if (details.length === 0) {
      if (isClean) vscode.window.setStatusBarMessage(`$(pass) ${message}`, STATUS_MS);
      return;
    }
    const text = escapeNotification([`${message}.`, ...details].join(' '));
    if (isClean) void vscode.window.showInformationMessage(text);
    else void vscode.window.showWarningMessage(text);
  };
  // A view's title bar passes its focused row, so the command that probes all ignores arguments.
  commands.register('hookbench.probe', () => probe());
  commands.register('hookbench.probeHook', (row?: ReplayTarget) => probe(row?.hook ?? undefined));
}

/** A probe runs what is on disk, and its findings' positions would be wrong in edited text. */
async function saveHookFiles({ store }: Services): Promise<boolean> {
  const unsaved = getUnsavedDocuments();
  const documents = (await store.getSnapshotWithPython()).set.files.flatMap(
    ({ path }) => unsaved.get(path) ?? [],
  );
  if (documents.length === 0) return true;
  const question = 'A hook file has unsaved changes, and a probe runs what is saved.';
  if (!(await vscode.window.showWarningMessage(question, { modal: true }, 'Save and Probe')))
    return false;
  return (await Promise.all(documents.map((document) => document.save()))).every(Boolean);
}

/** Asks once for each command in a workspace. */
async function confirmCommands(
  handlers: readonly HandlerRef[],
  state: vscode.Memento,
): Promise<boolean> {
  const approved = state.get<string[]>(APPROVED_COMMANDS, []);
  const lines = handlers.map(
    ({ hook, handler }) => `${hook.name}: ${handler.label ?? handler.command}`,
  );
  const unconfirmed = [...new Set(lines)].filter((line) => !approved.includes(line));
  if (unconfirmed.length === 0) return true;
  const listed = unconfirmed
    .slice(0, MAX_LISTED)
    .map((line) => escapeControlCharacters(truncate(line, 300)));
  if (unconfirmed.length > MAX_LISTED)
    listed.push(`… and ${unconfirmed.length - MAX_LISTED} more, which the Hooks view shows`);
  const detail = [
    "No tool is called. Some samples look harmful, but name only things that don't exist. But each command runs several times, with all its side effects: it may write files or send messages.",
    '',
    ...listed,
  ].join('\n');
  const question = `Run ${formatCount(unconfirmed.length, 'hook command')} on sample events?`;
  if (!(await vscode.window.showWarningMessage(question, { modal: true, detail }, 'Probe')))
    return false;
  await state.update(APPROVED_COMMANDS, [...approved, ...unconfirmed]);
  return true;
}

function runWithProgress(
  set: HookSet,
  hook: string | undefined,
  total: number,
): Thenable<ProbeReport[]> {
  const options = {
    location: vscode.ProgressLocation.Notification,
    title: 'Probing',
    cancellable: true,
  };
  return vscode.window.withProgress(options, (progress, token) => {
    let increment = 0;
    const onStart = (ref: HandlerRef): void => {
      progress.report({
        message: escapeNotification(`${ref.hook.name} on ${ref.handler.event}`),
        increment,
      });
      increment = 100 / total;
    };
    return probeHooks(set, { hook, onStart, signal: toAbortSignal(token) });
  });
}
