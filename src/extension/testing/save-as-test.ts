import { dirname } from 'node:path';
import * as vscode from 'vscode';
import {
  contextOfTests,
  draftTest,
  getTestFolder,
  InputError,
  isUserTestFile,
  REDACTED,
  replayEvent,
  rerootEvent,
  saveTest,
  type HookEvent,
  type HookSet,
  type Trace,
} from '../../engine/index';
import { signalOf } from '../cancellation';
import type { Services } from '../services';
import { unsavedDocuments } from '../store/workspace-context';
import type { Suite } from './suite';
import { pointAt } from './test-catalog';
import { chooseTestFile, isGlobalStep } from './test-destination';

/** A trace, an event, or a row of the Events view. */
type Source = Trace | HookEvent | { event: HookEvent };

export function registerSaveAsTest(suite: () => Suite, services: Services): void {
  const { commands, replay, store } = services;

  const save = async (source: Source): Promise<void> => {
    const set = await store.loadForRun();
    const shown = await traceOf(source, set);
    const path = await chooseTestFile(shown, await suite().catalog.reload());
    if (path === undefined) return;
    if (unsavedDocuments().has(path)) {
      throw new InputError(
        `${path} has unsaved changes, so the test was not added. Save it first.`,
      );
    }
    const setting = await settingOf(path, services);
    const isReusable =
      !isPartial(shown) &&
      (!setting.context.workspaceOnly || !shown.steps.some((step) => isGlobalStep(step, set)));
    const trace = isReusable
      ? shown
      : await traceOf({ system: shown.system, name: shown.event, payload: shown.payload }, setting);
    const draft = await draftTest(trace, setting);
    const name = await askForName(draft.name);
    if (name === undefined) return;
    await saveTest(path, { ...draft, name });
    if (JSON.stringify(draft.payload ?? {}).includes(REDACTED)) {
      void vscode.window.showInformationMessage(
        `Secrets in the payload were replaced with ${REDACTED}. If the hook looks for one, put a made-up secret there.`,
      );
    }
    await showAndRun(path, suite());
  };

  replay.addAction({ title: 'Save as test', icon: 'beaker', run: save });
  commands.register('hookbench.saveAsTest', (given?: Source) => {
    const source = given ?? replay.last();
    if (source) return save(source);
    throw new InputError('There is no trace to save yet. Run "Hooks: Replay event" first.');
  });
}

/** The hooks that a test in this file will run against. */
function settingOf(path: string, { store }: Services): Promise<HookSet> {
  const context = store.context();
  const root = context.workspaces.find((folder) => getTestFolder(folder) === dirname(path));
  const { workspaces } = root === undefined ? context : contextOfTests({ root }, context);
  return store.loadForRun({ workspaces, workspaceOnly: !isUserTestFile(path, context) });
}

/** A test runs the whole chain, so a dry run or one hook's replay can't say what to expect. */
function isPartial({ outcome, steps }: Trace): boolean {
  return (
    outcome === null || steps.some(({ notes }) => notes.some(({ code }) => code === 'not-chosen'))
  );
}

async function traceOf(source: Source, set: HookSet): Promise<Trace> {
  if ('steps' in source) return source;
  const event = rerootEvent('payload' in source ? source : source.event, set.context.workspaces);
  return vscode.window.withProgress(
    {
      location: vscode.ProgressLocation.Notification,
      title: 'Running the hooks, to see what to expect',
      cancellable: true,
    },
    (_, token) => replayEvent(set, event, { signal: signalOf(token) }),
  );
}

async function askForName(suggestion: string): Promise<string | undefined> {
  const name = await vscode.window.showInputBox({
    title: 'Save as test',
    prompt: 'What does this test prove?',
    value: suggestion,
    ignoreFocusOut: true,
    validateInput: (text) => (text.trim() ? null : 'A test needs a name.'),
  });
  return name?.trim();
}

/** Running it at once shows whether the test still holds with its paths and secrets replaced. */
async function showAndRun(path: string, { catalog, runner }: Suite): Promise<void> {
  const { files } = await catalog.reload();
  const test = files.find((file) => file.path === path)?.tests.at(-1);
  if (!test) return;
  const selection = new vscode.Range(pointAt(test), pointAt(test));
  await vscode.window.showTextDocument(vscode.Uri.file(path), {
    selection,
    viewColumn: vscode.ViewColumn.One,
  });
  await runner.run([catalog.itemOf(test)]);
}
