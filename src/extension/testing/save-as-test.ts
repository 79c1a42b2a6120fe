import { basename, dirname, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import * as vscode from 'vscode';
import {
  createTestEvent,
  createTestFromTrace,
  findDecidingStep,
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
  toTableLine,
  type HookEvent,
  type HookSet,
  type HookTest,
  type Step,
  type TableLine,
  type TestDefinition,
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

const SECRETS_REPLACED = `Secrets in the payload were replaced with ${REDACTED}. If the hook looks for one, put a made-up secret there.`;

export function registerSaveAsTest(getSuite: () => Suite, services: Services): void {
  const { commands, replay, store } = services;

  const save = async (source: Source): Promise<void> => {
    const set = await store.loadForRun();
    const shown = await getTrace(source, set);
    const path = await chooseTestFile(shown, await getSuite().catalog.reload());
    if (path === undefined) return;
    const testSet = await loadHooksForTest(path, services);
    const trace = await getTraceForTest(shown, set, testSet);
    const test = await createTestFromTrace(trace, testSet);
    const line = toTableLine(test, testSet.context);
    const name = line?.command ?? (await askForName(test.name));
    if (name === undefined) return;
    await saveTest(path, line ?? { ...test, name });
    if (JSON.stringify(test.payload ?? {}).includes(REDACTED)) {
      void vscode.window.showInformationMessage(SECRETS_REPLACED);
    }
    await showAndRun(path, getSuite(), name);
  };

  const saveAll = async (sources: readonly Source[]): Promise<void> => {
    const set = await store.loadForRun();
    const traces: Trace[] = [];
    for (const source of sources) traces.push(await getTrace(source, set));
    const telling = traces.find(({ outcome }) => outcome !== 'pass') ?? traces[0];
    const catalog = await getSuite().catalog.reload();
    const path = telling && (await chooseTestFile(telling, catalog));
    if (path === undefined) return;
    const testSet = await loadHooksForTest(path, services);
    const toEvent = (test: Pick<HookTest, 'system' | 'event' | 'payload'>): HookEvent =>
      createTestEvent(test, testSet.context);
    const tested = catalog.files.find((file) => file.path === path)?.tests.map(toEvent) ?? [];
    const added: (TestDefinition | TableLine)[] = [];
    let [differing, hasSecrets] = [0, false];
    for (const shown of traces) {
      const trace = await getTraceForTest(shown, set, testSet);
      const test = await createTestFromTrace(trace, testSet);
      const event = toEvent({ ...trace, payload: test.payload ?? {} });
      if (tested.some((other) => isDeepStrictEqual(other, event))) continue;
      added.push(toTableLine(test, testSet.context) ?? test);
      tested.push(event);
      if (trace.outcome !== shown.outcome) differing++;
      hasSecrets ||= JSON.stringify(test.payload ?? {}).includes(REDACTED);
    }
    if (added.length > 0) await saveTest(path, ...added);
    const remarks = [
      added.length < traces.length &&
        `The file already had a test for ${traces.length - added.length} of the tries.`,
      differing > 0 &&
        `For ${differing} of the tries, the test expects another outcome than the list shows, since other hooks are in play in a test.`,
      hasSecrets && SECRETS_REPLACED,
    ].filter(Boolean);
    if (remarks.length > 0) void vscode.window.showInformationMessage(remarks.join(' '));
    await showAndRun(path, getSuite());
  };

  replay.addAction({ title: 'Save as test', icon: 'beaker', run: save });
  replay.onDidPressSaveAll((tries) => commands.attempt(() => saveAll(tries)));
  commands.register('hookbench.saveAsTest', async (given?: Source) => {
    const source = given ?? (await replay.getShown());
    if (source) return save(source);
    throw new InputError('There is no trace to save yet. Run "Hooks: Replay event" first.');
  });
}

/** The hooks that a test in this file will run against. Throws if the file can't be changed now. */
function loadHooksForTest(path: string, { store }: Services): Promise<HookSet> {
  if (getUnsavedDocuments().has(path))
    throw new InputError(`${path} has unsaved changes, so the test was not added. Save it first.`);
  const context = store.getContext();
  const root = context.workspaces.find((folder) => getTestFolder(folder) === dirname(path));
  const { workspaces } = root === undefined ? context : getTestContext({ root }, context);
  return store.loadForRun({ workspaces, workspaceOnly: !isUserTestFile(path, context) });
}

/** The trace that is shown, unless the test would run other hooks than it did. */
async function getTraceForTest(shown: Trace, set: HookSet, testSet: HookSet): Promise<Trace> {
  const isReusable =
    !isPartial(shown) &&
    (!testSet.context.workspaceOnly || !shown.steps.some((step) => isGlobalStep(step, set)));
  if (isReusable) return shown;
  return getTrace({ system: shown.system, name: shown.event, payload: shown.payload }, testSet);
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
async function showAndRun(path: string, { catalog, runner }: Suite, name?: string): Promise<void> {
  const { files } = await catalog.reload();
  const tests = files.find((file) => file.path === path)?.tests ?? [];
  const test = tests.findLast((each) => each.name === (name ?? each.name));
  if (!test) return;
  const selection = new vscode.Range(toVscodePosition(test), toVscodePosition(test));
  await vscode.window.showTextDocument(vscode.Uri.file(path), {
    selection,
    viewColumn: vscode.ViewColumn.One,
  });
  await runner.run((name === undefined ? tests : [test]).map((each) => catalog.getItem(each)));
}

function isGlobalStep({ file, status }: Step, { files }: HookSet): boolean {
  return status !== 'skipped' && files.some(({ path, root }) => path === file && root === null);
}

/** Asks which file a test goes in, unless there is only one choice. */
async function chooseTestFile(trace: Trace, { set, files }: Catalog): Promise<string | undefined> {
  const { context } = set;
  const executed = trace.steps.filter(({ status }) => status !== 'skipped');
  const main = findDecidingStep(trace) ?? executed.at(-1);
  const userFolder = getUserTestFolder(context);
  const folders = context.workspaces.map(getTestFolder);
  if (main && isGlobalStep(main, set)) folders.unshift(userFolder);
  else if (executed.some((step) => isGlobalStep(step, set))) folders.push(userFolder);
  if (folders.length === 0) throw new InputError('Open a folder to save the test in.');

  const name = `${main?.hook.replace(/[^\p{L}\p{N}_-]+/gu, '-').slice(0, 60) ?? 'hooks'}.json`;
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
