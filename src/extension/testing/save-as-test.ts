import { basename, dirname, join } from 'node:path';
import * as vscode from 'vscode';
import {
  createTestFromTrace,
  findNote,
  formatCount,
  formatPath,
  getTestContext,
  getTestFolder,
  getUserTestFolder,
  InputError,
  isUserTestFile,
  REDACTED,
  replayEvent,
  rerootEvent,
  saveTest,
  type HookEvent,
  type HookSet,
  type Step,
  type Trace,
} from '../../engine/index';
import { toAbortSignal } from '../cancellation';
import { escapeLabel } from '../escape';
import type { Services } from '../services';
import { getUnsavedDocuments } from '../store/workspace-context';
import type { Suite } from './suite';
import { toVscodePosition, type Catalog } from './test-catalog';

/** A trace, an event, or a row of the Events view. */
type Source = Trace | HookEvent | { event: HookEvent };

export function registerSaveAsTest(getSuite: () => Suite, services: Services): void {
  const { commands, replay, store } = services;

  const save = async (source: Source): Promise<void> => {
    const set = await store.loadForRun();
    const shown = await getTrace(source, set);
    const path = await chooseTestFile(shown, await getSuite().catalog.reload());
    if (path === undefined) return;
    if (getUnsavedDocuments().has(path)) {
      throw new InputError(
        `${path} has unsaved changes, so the test was not added. Save it first.`,
      );
    }
    const testSet = await loadHooksForTest(path, services);
    const isReusable =
      !isPartial(shown) &&
      (!testSet.context.workspaceOnly || !shown.steps.some((step) => isGlobalStep(step, set)));
    const trace = isReusable
      ? shown
      : await getTrace(
          { system: shown.system, name: shown.event, payload: shown.payload },
          testSet,
        );
    const test = await createTestFromTrace(trace, testSet);
    const name = await askForName(test.name);
    if (name === undefined) return;
    await saveTest(path, { ...test, name });
    if (JSON.stringify(test.payload ?? {}).includes(REDACTED)) {
      void vscode.window.showInformationMessage(
        `Secrets in the payload were replaced with ${REDACTED}. If the hook looks for one, put a made-up secret there.`,
      );
    }
    await showAndRun(path, getSuite());
  };

  replay.addAction({ title: 'Save as test', icon: 'beaker', run: save });
  commands.register('hookbench.saveAsTest', (given?: Source) => {
    const source = given ?? replay.getLastTrace();
    if (source) return save(source);
    throw new InputError('There is no trace to save yet. Run "Hooks: Replay event" first.');
  });
}

/** The hooks that a test in this file will run against. */
function loadHooksForTest(path: string, { store }: Services): Promise<HookSet> {
  const context = store.getContext();
  const root = context.workspaces.find((folder) => getTestFolder(folder) === dirname(path));
  const { workspaces } = root === undefined ? context : getTestContext({ root }, context);
  return store.loadForRun({ workspaces, workspaceOnly: !isUserTestFile(path, context) });
}

/** A test runs the whole chain, so its expectation can't come from a dry run or one hook's replay. */
function isPartial({ outcome, steps }: Trace): boolean {
  return outcome === null || steps.some(({ notes }) => findNote(notes, 'not-chosen'));
}

async function getTrace(source: Source, set: HookSet): Promise<Trace> {
  if ('steps' in source) return source;
  const event = rerootEvent('payload' in source ? source : source.event, set.context.workspaces);
  return vscode.window.withProgress(
    {
      location: vscode.ProgressLocation.Notification,
      title: 'Running the hooks to find the expected result',
      cancellable: true,
    },
    (_, token) => replayEvent(set, event, { signal: toAbortSignal(token) }),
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

/** Running it at once shows whether the test still passes with its paths and secrets replaced. */
async function showAndRun(path: string, { catalog, runner }: Suite): Promise<void> {
  const { files } = await catalog.reload();
  const test = files.find((file) => file.path === path)?.tests.at(-1);
  if (!test) return;
  const selection = new vscode.Range(toVscodePosition(test), toVscodePosition(test));
  await vscode.window.showTextDocument(vscode.Uri.file(path), {
    selection,
    viewColumn: vscode.ViewColumn.One,
  });
  await runner.run([catalog.getItem(test)]);
}

function isGlobalStep({ file, status }: Step, { files }: HookSet): boolean {
  return status !== 'skipped' && files.some(({ path, root }) => path === file && root === null);
}

/** Asks which file a test goes in, unless there is only one choice. */
async function chooseTestFile(trace: Trace, { set, files }: Catalog): Promise<string | undefined> {
  const { context } = set;
  const executed = trace.steps.filter(({ status }) => status !== 'skipped');
  const last = executed.at(-1);
  const userFolder = getUserTestFolder(context);
  const folders = context.workspaces.map(getTestFolder);
  if (last && isGlobalStep(last, set)) folders.unshift(userFolder);
  else if (executed.some((step) => isGlobalStep(step, set))) folders.push(userFolder);
  if (folders.length === 0) throw new InputError('Open a folder to save the test in.');

  const name = `${last?.hook.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 60) ?? 'hooks'}.json`;
  const paths = folders.flatMap((folder) => [
    join(folder, name),
    ...files
      .map(({ path }) => path)
      .filter((path) => dirname(path) === folder && basename(path) !== name),
  ]);
  if (paths.length === 1) return paths[0];
  const choices = paths.map((path) => {
    const tests = files.find((file) => file.path === path)?.tests;
    const size = tests ? formatCount(tests.length, 'test') : 'new';
    return {
      path,
      label: `$(${tests ? 'beaker' : 'new-file'}) ${escapeLabel(basename(path))}`,
      description: escapeLabel(`${formatPath(dirname(path), context)} · ${size}`),
      detail:
        dirname(path) === userFolder
          ? 'Only on this machine, and with your global hooks'
          : undefined,
    };
  });
  const options = { title: 'Save as test', placeHolder: 'The file to add it to' };
  return (await vscode.window.showQuickPick(choices, options))?.path;
}
