import * as vscode from 'vscode';
import {
  affectsHooks,
  escapeControlCharacters,
  formatFailure,
  formatTrace,
  getEditedFiles,
  formatUnchecked,
  getUncheckedByTests,
  hasPassed,
  isUserTestFile,
  runTests,
  type Context,
  type Finding,
  type JsonValue,
  type ReplayOptions,
  type TestFile,
  type TestResult,
  type Unchecked,
} from '../../engine/index';
import { toAbortSignal } from '../cancellation';
import { createEditorDebugger } from '../debug/editor-debugger';
import type { Services } from '../services';
import { getUnsavedDocuments } from '../store/workspace-context';
import { toVscodePosition, type TestCatalog } from './test-catalog';

export class TestRunner {
  private readonly defaultProfile: vscode.TestRunProfile;
  private readonly globalProfile: vscode.TestRunProfile;

  constructor(
    private readonly catalog: TestCatalog,
    private readonly services: Services,
  ) {
    this.defaultProfile = this.createProfile("The workspace's hooks, as in CI", true);
    this.globalProfile = this.createProfile('With your global hooks too', false);
    this.createProfile("Debug the workspace's hooks", true, vscode.TestRunProfileKind.Debug);
  }

  /** Runs these items, or all. */
  run(items?: vscode.TestItem[]): Promise<void> {
    return this.execute(new vscode.TestRunRequest(items, undefined, this.defaultProfile));
  }

  private createProfile(
    label: string,
    isDefault: boolean,
    kind = vscode.TestRunProfileKind.Run,
  ): vscode.TestRunProfile {
    const start = (
      request: vscode.TestRunRequest,
      token: vscode.CancellationToken,
    ): Promise<void> =>
      this.services.commands.attempt(() =>
        request.continuous ? this.runOnSave(request, token) : this.execute(request, token),
      );
    const isRun = kind === vscode.TestRunProfileKind.Run;
    return this.catalog.controller.createRunProfile(
      label,
      kind,
      start,
      isDefault,
      undefined,
      isRun,
    );
  }

  /** A save during a run ends that run, whose results would be stale. */
  private runOnSave(request: vscode.TestRunRequest, token: vscode.CancellationToken): void {
    const { commands, editing } = this.services;
    commands.requireTrust();
    let running: vscode.CancellationTokenSource | undefined;
    const rerun = async (paths: string[]): Promise<void> => {
      const { set, files } = await this.catalog.reload();
      const affectsTests = (path: string): boolean =>
        files.some((file) => file.path === path) || affectsHooks(path, set);
      if (!paths.some(affectsTests)) return;
      running?.cancel();
      running = new vscode.CancellationTokenSource();
      await this.execute(request, token, running.token);
    };
    const listeners = vscode.Disposable.from(
      vscode.workspace.onDidSaveTextDocument(({ uri }) =>
        commands.attempt(() => rerun([uri.fsPath])),
      ),
      editing.onDidEdit((undo) => {
        const unsaved = getUnsavedDocuments();
        const written = getEditedFiles(undo).filter((path) => !unsaved.has(path));
        return commands.attempt(() => rerun(written));
      }),
    );
    token.onCancellationRequested(() => listeners.dispose());
  }

  private async execute(
    request: vscode.TestRunRequest,
    ...tokens: vscode.CancellationToken[]
  ): Promise<void> {
    const { context } = await this.services.store.loadForRun();
    const files = (await this.catalog.reload()).files.flatMap((file) =>
      this.selectTests(file, request),
    );
    const run = this.catalog.controller.createTestRun(request);
    const signal = toAbortSignal(run.token, ...tokens);
    const isDebugged = request.profile?.kind === vscode.TestRunProfileKind.Debug;
    try {
      const debug = isDebugged ? createEditorDebugger(() => true, run) : undefined;
      for (const { tests } of files)
        tests.forEach((test) => run.enqueued(this.catalog.getItem(test)));
      for (const file of files) {
        const isGlobal =
          request.profile === this.globalProfile || isUserTestFile(file.path, context);
        await this.runFile(file, { ...context, workspaceOnly: !isGlobal }, run, { signal, debug });
      }
    } finally {
      run.end();
    }
  }

  private selectTests(
    file: TestFile,
    { include, exclude = [] }: vscode.TestRunRequest,
  ): TestFile[] {
    const isAmong = (
      item: vscode.TestItem | undefined,
      list: readonly vscode.TestItem[],
    ): boolean => item !== undefined && (list.includes(item) || isAmong(item.parent, list));
    const isChosen = (item: vscode.TestItem | undefined): boolean =>
      (!include || isAmong(item, include)) && !isAmong(item, exclude);
    // A file that just became invalid has no tests, but its error must still be reported.
    if (file.error)
      return !include || include.some(({ uri }) => uri?.fsPath === file.path) ? [file] : [];
    return [{ ...file, tests: file.tests.filter((test) => isChosen(this.catalog.getItem(test))) }];
  }

  private async runFile(
    file: TestFile,
    context: Context,
    run: vscode.TestRun,
    options: Pick<ReplayOptions, 'signal' | 'debug'>,
  ): Promise<void> {
    const fileItem = this.catalog.controller.items.get(file.path);
    if (file.error && fileItem)
      return run.errored(fileItem, createLoadErrorMessage(file.path, file.error));
    const results = runTests([file], context, {
      ...options,
      onStart: (test) => run.started(this.catalog.getItem(test)),
    });
    const finished: TestResult[] = [];
    for await (const result of results) {
      finished.push(result);
      const item = this.catalog.getItem(result.test);
      run.appendOutput(formatOutput(result, context, options.debug !== undefined), undefined, item);
      if (hasPassed(result)) run.passed(item, result.durationMs);
      else run.failed(item, createFailureMessages(result, context), result.durationMs);
    }
    // The Testing view has no state between passed and failed, and the file must not be green.
    const gaps = getUncheckedByTests(finished);
    if (gaps.length === 0 || !fileItem) return;
    const format = (item: Unchecked): string =>
      escapeControlCharacters(formatUnchecked(item, context, 'Not in play'));
    run.appendOutput(`${gaps.map(format).join('\r\n')}\r\n`, undefined, fileItem);
    const warnings = gaps.filter(({ level }) => level === 'warning');
    if (warnings.length === 0) return;
    run.errored(
      fileItem,
      warnings.map((item) => new vscode.TestMessage(format(item))),
    );
  }
}

/** A diff for each check that failed, then the full report with the payload and the trace. */
function createFailureMessages(result: TestResult, context: Context): vscode.TestMessage[] {
  const location = new vscode.Location(
    vscode.Uri.file(result.file.path),
    toVscodePosition(result.test.expectPosition),
  );
  const format = (value: JsonValue): string => JSON.stringify(value, null, 2);
  const diffs = result.failures.flatMap(({ text, diff }) => {
    if (!diff) return [];
    const title = escapeControlCharacters(text);
    const message = vscode.TestMessage.diff(title, format(diff.expected), format(diff.actual));
    return Object.assign(message, { location });
  });
  return [...diffs, new vscode.TestMessage(formatFailure(result, context))];
}

function createLoadErrorMessage(path: string, error: Finding): vscode.TestMessage {
  const message = new vscode.TestMessage(escapeControlCharacters(error.message));
  message.location = new vscode.Location(vscode.Uri.file(path), toVscodePosition(error));
  return message;
}

/** For the run's terminal, which needs CRLF. */
function formatOutput(result: TestResult, context: Context, showsTrace: boolean): string {
  const trace = showsTrace && result.trace ? `${formatTrace(result.trace, context)}\n\n` : '';
  const name = escapeControlCharacters(result.test.name);
  const text = hasPassed(result)
    ? `✓ ${name}\n${result.warnings.map(({ text }) => `  ${escapeControlCharacters(text)}\n`).join('')}${trace}`
    : `✗ ${name}\n${formatFailure(result, context)}\n\n`;
  return text.replaceAll('\n', '\r\n');
}
