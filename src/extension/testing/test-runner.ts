import * as vscode from 'vscode';
import {
  affectsHooks,
  getEditedFiles,
  hasPassed,
  isUserTestFile,
  runTests,
  type Context,
  type TestFile,
} from '../../engine/index';
import { signalOf } from '../cancellation';
import type { Services } from '../services';
import { unsavedDocuments } from '../store/workspace-context';
import type { TestCatalog } from './test-catalog';
import { failureMessages, loadErrorMessage, outputOf } from './test-messages';

export class TestRunner {
  private readonly usual: vscode.TestRunProfile;
  private readonly withGlobal: vscode.TestRunProfile;

  constructor(
    private readonly catalog: TestCatalog,
    private readonly services: Services,
  ) {
    this.usual = this.createProfile("The workspace's hooks, as in CI", true);
    this.withGlobal = this.createProfile('With your global hooks too', false);
  }

  /** Runs these items, or all. */
  run(items?: vscode.TestItem[]): Promise<void> {
    return this.execute(new vscode.TestRunRequest(items, undefined, this.usual));
  }

  private createProfile(label: string, isDefault: boolean): vscode.TestRunProfile {
    const start = (
      request: vscode.TestRunRequest,
      token: vscode.CancellationToken,
    ): Promise<void> =>
      this.services.commands.attempt(() =>
        request.continuous ? this.runOnSave(request, token) : this.execute(request, token),
      );
    const { Run } = vscode.TestRunProfileKind;
    return this.catalog.controller.createRunProfile(label, Run, start, isDefault, undefined, true);
  }

  /** A save during a run ends that run, whose results would be stale. */
  private runOnSave(request: vscode.TestRunRequest, token: vscode.CancellationToken): void {
    const { commands, editing } = this.services;
    commands.requireTrust();
    let running: vscode.CancellationTokenSource | undefined;
    const follow = async (paths: string[]): Promise<void> => {
      const { set, files } = await this.catalog.reload();
      const matters = (path: string): boolean =>
        files.some((file) => file.path === path) || affectsHooks(path, set);
      if (!paths.some(matters)) return;
      running?.cancel();
      running = new vscode.CancellationTokenSource();
      await this.execute(request, token, running.token);
    };
    const listeners = vscode.Disposable.from(
      vscode.workspace.onDidSaveTextDocument(({ uri }) =>
        commands.attempt(() => follow([uri.fsPath])),
      ),
      editing.onDidEdit((undo) => {
        const unsaved = unsavedDocuments();
        const written = getEditedFiles(undo).filter((path) => !unsaved.has(path));
        return commands.attempt(() => follow(written));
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
      this.chosenPart(file, request),
    );
    const run = this.catalog.controller.createTestRun(request);
    const signal = signalOf(run.token, ...tokens);
    try {
      for (const { tests } of files)
        tests.forEach((test) => run.enqueued(this.catalog.itemOf(test)));
      for (const file of files) {
        const isGlobal = request.profile === this.withGlobal || isUserTestFile(file.path, context);
        await this.runFile(file, { ...context, workspaceOnly: !isGlobal }, run, signal);
      }
    } finally {
      run.end();
    }
  }

  private chosenPart(file: TestFile, { include, exclude = [] }: vscode.TestRunRequest): TestFile[] {
    const isAmong = (
      item: vscode.TestItem | undefined,
      list: readonly vscode.TestItem[],
    ): boolean => item !== undefined && (list.includes(item) || isAmong(item.parent, list));
    const isChosen = (item: vscode.TestItem | undefined): boolean =>
      (!include || isAmong(item, include)) && !isAmong(item, exclude);
    // A file that has just been broken has lost its tests, and must still answer for them.
    if (file.error)
      return !include || include.some(({ uri }) => uri?.fsPath === file.path) ? [file] : [];
    return [{ ...file, tests: file.tests.filter((test) => isChosen(this.catalog.itemOf(test))) }];
  }

  private async runFile(
    file: TestFile,
    context: Context,
    run: vscode.TestRun,
    signal: AbortSignal,
  ): Promise<void> {
    const fileItem = this.catalog.controller.items.get(file.path);
    if (file.error && fileItem)
      return run.errored(fileItem, loadErrorMessage(file.path, file.error));
    const results = runTests([file], context, {
      signal,
      onStart: (test) => run.started(this.catalog.itemOf(test)),
    });
    for await (const result of results) {
      const item = this.catalog.itemOf(result.test);
      run.appendOutput(outputOf(result, context), undefined, item);
      if (hasPassed(result)) run.passed(item, result.durationMs);
      else run.failed(item, failureMessages(result, context), result.durationMs);
    }
  }
}
