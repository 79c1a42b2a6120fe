import * as vscode from 'vscode';
import { formatCount, formatPath, PathWatcher, type Context } from '../../engine/index';
import {
  EventStore,
  readStoreLimits,
  getRecorderStatus,
  RECORDING_PRIVACY,
  startRecording,
  stopRecording,
  writeStoreLimits,
  type RecorderStatus,
  type StoreLimits,
} from '../../engine/systems/antigravity/index';
import type { Services } from '../services';

const SETTINGS = 'hookbench.recording';
const [START, STOP, MENU] = [
  'hookbench.startRecording',
  'hookbench.stopRecording',
  'hookbench.recordingMenu',
];

/** The recorder's commands, and the status bar item that shows when it is on. */
export async function activateRecorder(
  { extension, commands, store }: Services,
  onCleared: () => void,
): Promise<void> {
  const item = vscode.window.createStatusBarItem(
    'hookbench.recording',
    vscode.StatusBarAlignment.Left,
  );
  const watcher = new PathWatcher(() => void commands.attempt(update));
  const update = async (): Promise<void> => {
    const status = await getRecorderStatus(store.getContext());
    watcher.watch(status.watchedPaths);
    await vscode.commands.executeCommand(
      'setContext',
      'hookbench.recording',
      status.isInstalled && !status.problem,
    );
    await vscode.commands.executeCommand(
      'setContext',
      'hookbench.recorderInstalled',
      status.isInstalled,
    );
    showStatus(item, status);
  };

  commands.register(START, async () => {
    commands.requireTrust();
    await start(store.getContext());
    await update();
  });
  commands.register(STOP, async () => {
    await stopRecording(store.getContext());
    await update();
  });
  commands.register(MENU, () => showMenu(store.getContext()));
  commands.register('hookbench.clearRecordings', () =>
    clear(store.getContext()).finally(onCleared),
  );
  const settingsListener = vscode.workspace.onDidChangeConfiguration((change) => {
    if (change.affectsConfiguration(SETTINGS))
      void commands.attempt(() => applySettings(store.getContext()));
  });
  extension.subscriptions.push(item, watcher, settingsListener);
  await update();
}

function showStatus(item: vscode.StatusBarItem, { isInstalled, problem }: RecorderStatus): void {
  if (!isInstalled) return item.hide();
  item.name = 'Hookbench recorder';
  item.text = problem ? '$(warning) Not recording' : '$(record) Recording hooks';
  item.tooltip = problem
    ? `Hookbench's recorder stores nothing. ${problem}`
    : "Hookbench is recording the agent's events, in every workspace.";
  item.backgroundColor = problem
    ? new vscode.ThemeColor('statusBarItem.warningBackground')
    : undefined;
  item.command = MENU;
  item.show();
}

async function start(context: Context): Promise<void> {
  const settings = vscode.workspace.getConfiguration(SETTINGS);
  // A setting left at its default must not override a limit given on the command line.
  const limits = readLimits((key) => settings.inspect<number>(key)?.globalValue);
  if (!(await getRecorderStatus(context)).hasEverStarted) {
    const current = readStoreLimits(context);
    const { days = current.days, megabytes = current.megabytes } = limits;
    const detail = `${RECORDING_PRIVACY}\n\nThey are kept for ${formatCount(days, 'day')}, up to ${megabytes} MB. Recording continues until you stop it, even while the editor is closed.`;
    if (
      !(await vscode.window.showInformationMessage(
        "Record the agent's events?",
        { modal: true, detail },
        'Start recording',
      ))
    )
      return;
  }
  await vscode.window.withProgress(
    { location: vscode.ProgressLocation.Window, title: 'Testing the recorder' },
    () => startRecording(context, limits),
  );
}

async function applySettings(context: Context): Promise<void> {
  if (!(await getRecorderStatus(context)).hasEverStarted) return;
  const settings = vscode.workspace.getConfiguration(SETTINGS);
  await writeStoreLimits(
    context,
    readLimits((key) => settings.get<number>(key)),
  );
}

function readLimits(read: (key: string) => number | undefined): Partial<StoreLimits> {
  return { days: read('maxDays'), megabytes: read('maxMegabytes') };
}

async function showMenu(context: Context): Promise<void> {
  const { problem } = await getRecorderStatus(context);
  const choice = await vscode.window.showQuickPick(
    [
      problem
        ? { label: '$(record) Start recording again', command: START }
        : { label: '$(list-tree) Show events', command: 'hookbench.events.focus' },
      { label: '$(debug-stop) Stop recording', command: STOP },
    ],
    { title: 'Hookbench recorder', placeHolder: problem ?? 'Recording is on' },
  );
  if (choice) await vscode.commands.executeCommand(choice.command);
}

async function clear(context: Context): Promise<void> {
  const store = new EventStore(context);
  const { length } = await store.listEntries();
  if (length === 0)
    return void vscode.window.showInformationMessage('There are no recordings to delete.');
  const detail = `This empties ${formatPath(store.folder, context)}, for every workspace, and can't be undone. The agent's own transcripts stay.`;
  if (
    await vscode.window.showWarningMessage(
      `Delete ${formatCount(length, 'recorded event')}?`,
      { modal: true, detail },
      'Delete',
    )
  )
    await store.clear();
}
