import type { Command } from 'commander';
import {
  escapeControlCharacters,
  formatCount,
  formatPath,
  InputError,
  type Context,
} from '../../engine/index';
import {
  DEFAULT_STORE_LIMITS,
  EventStore,
  readStoreLimits,
  getRecorderStatus,
  RECORDING_PRIVACY,
  startRecording,
  stopRecording,
} from '../../engine/systems/antigravity/index';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { paint, print, printJson } from '../output';

interface RecordOptions extends CommonOptions {
  maxDays?: number;
  maxMb?: number;
}

export function registerRecord(program: Command): void {
  const record = program
    .command('record')
    .description("record the agent's real events, without changing what it does");
  const addCommand = (
    name: string,
    description: string,
    run: (context: Context, options: RecordOptions) => Promise<void>,
  ): Command => {
    const command: Command = record.command(name).description(description);
    return command.action(() =>
      run(createCommandContext(command.optsWithGlobals()), command.optsWithGlobals()),
    );
  };
  const { days, megabytes } = DEFAULT_STORE_LIMITS;
  addCommand('start', 'add the recorder to the global hooks.json, after testing it', start)
    .option('--max-days <n>', `delete recordings older than this (initially ${days})`, Number)
    .option(
      '--max-mb <n>',
      `delete the oldest recordings beyond this size (initially ${megabytes})`,
      Number,
    );
  addCommand('stop', 'remove the recorder, and keep the recordings', stop);
  addCommand('status', 'show whether the recorder is on, and what it has stored', showStatus);
  addCommand('clear', 'delete all recordings', clear);
  record.allowExcessArguments().action(() => {
    throw new InputError('"hookbench record" needs a subcommand: start, stop, status or clear.');
  });
  addExamples(
    record,
    'hookbench record start',
    'hookbench events --limit 10',
    'hookbench replay --last',
    'hookbench record stop',
  );
}

async function start(context: Context, { json, maxDays, maxMb }: RecordOptions): Promise<void> {
  const { hasEverStarted, file } = await getRecorderStatus(context);
  const changed = await startRecording(context, { days: maxDays, megabytes: maxMb });
  const notice = hasEverStarted ? null : RECORDING_PRIVACY;
  if (json) return printJson({ ...(await getStatusReport(context)), changed, notice });
  print(
    escapeControlCharacters(
      `Recording is ${changed ? 'on' : 'already on'}. The recorder is in ${formatPath(file, context)}.`,
    ),
    ...(notice ? [paint('caution', notice)] : []),
    describeStore(await getStatusReport(context), context),
    'Use the agent, then run "hookbench events". To stop recording, run "hookbench record stop".',
  );
}

async function stop(context: Context, { json }: RecordOptions): Promise<void> {
  const changed = await stopRecording(context);
  const report = await getStatusReport(context);
  if (json) return printJson({ ...report, changed });
  print(`Recording is ${changed ? 'off' : 'already off'}.`);
  if (report.events > 0)
    print(
      `Kept ${formatCount(report.events, 'recorded event')}. To delete the recordings, run "hookbench record clear".`,
    );
}

async function showStatus(context: Context, { json }: RecordOptions): Promise<void> {
  const report = await getStatusReport(context);
  if (json) return printJson(report);
  const file = escapeControlCharacters(formatPath(report.file, context));
  if (report.problem)
    print(
      `The recorder is in ${file}, but ${paint('bad', 'stores nothing')}. ${escapeControlCharacters(report.problem)}`,
    );
  else
    print(
      report.recording
        ? `Recording is ${paint('good', 'on')}. The recorder is in ${file}.`
        : 'Recording is off.',
    );
  print(describeStore(report, context));
}

async function clear(context: Context, { json }: RecordOptions): Promise<void> {
  const deleted = await new EventStore(context).clear();
  if (json) printJson({ deleted });
  else print(`Deleted ${formatCount(deleted, 'recorded event')}.`);
}

interface StatusReport {
  recording: boolean;
  problem: string | null;
  file: string;
  store: string;
  events: number;
  maxDays: number;
  maxMb: number;
}

async function getStatusReport(context: Context): Promise<StatusReport> {
  const { isInstalled, problem, file } = await getRecorderStatus(context);
  const store = new EventStore(context);
  const entries = await store.listEntries();
  const { days, megabytes } = readStoreLimits(context);
  return {
    recording: isInstalled && !problem,
    problem,
    file,
    store: store.folder,
    events: entries.length,
    maxDays: days,
    maxMb: megabytes,
  };
}

function describeStore({ events, store, maxDays, maxMb }: StatusReport, context: Context): string {
  const folder = escapeControlCharacters(formatPath(store, context));
  return `${folder} holds ${formatCount(events, 'event')}, and keeps at most ${formatCount(maxDays, 'day')} and ${maxMb} MB.`;
}
