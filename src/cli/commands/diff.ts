import type { Command } from 'commander';
import {
  diffHooks,
  escapeControlCharacters,
  formatDiffProgress,
  hasCommits,
  type DiffProgress,
} from '../../engine/index';
import { readPastCalls } from '../../engine/systems/antigravity/index';
import { printDiff, reportToGitHub, toDiffJson } from '../diff-output';
import { createFormatOption, selectFormat, type FormatOptions } from '../formats/format';
import { abortOnInterrupt } from '../interrupt';
import { addExamples, createCommandContext, parseCount, type CommonOptions } from '../options';
import { EXIT, finishEvenIfUnread, printError, printJson } from '../output';

interface DiffCommandOptions extends CommonOptions, FormatOptions {
  conversations?: number;
  strict?: boolean;
  skipFirstCommit?: boolean;
  global?: boolean;
  jobs?: number;
  python?: string;
}

const TRUST_HELP = `
It runs the hooks of that revision, so name only one that you trust. Both sides run
in temporary copies, which share only packages and large ignored files with yours.`;

export function registerDiff(program: Command): void {
  const command: Command = program
    .command('diff')
    .description('run the hooks of a git revision and of the working tree, and list what changed')
    .argument('[revision]', 'a commit, branch or tag', 'HEAD')
    .option(
      '--conversations <n>',
      'also send the calls of your last n conversations here',
      parseCount,
    )
    .option('--strict', 'exit 1 if any change is weaker')
    .option('--skip-first-commit', 'exit 0 if the branch has no commit yet, as a git hook needs')
    .addOption(createFormatOption('github'))
    .option('--global', 'also run your global hooks that are the same on both sides')
    .option(
      '--jobs <n>',
      'how many events to send at once (default: one for each core)',
      parseCount,
    )
    .option('--python <path>', 'the interpreter for SDK hooks')
    .addHelpText('after', TRUST_HELP)
    .action((revision: string) => diff(revision, command.optsWithGlobals()));
  addExamples(
    command,
    'hookbench diff',
    'hookbench diff main --conversations 20',
    'hookbench diff origin/main --strict --format github',
  );
}

async function diff(revision: string, options: DiffCommandOptions): Promise<void> {
  const format = selectFormat(options);
  const context = createCommandContext(options, { python: options.python });
  if (options.skipFirstCommit && !(await hasCommits(context))) {
    printError('This branch has no commits yet, so nothing was compared.');
    if (format === 'json') printJson({ compared: 0, changes: [], unchecked: [] });
    return;
  }
  const signal = abortOnInterrupt();
  finishEvenIfUnread();
  const past = options.conversations
    ? await readPastCalls(options.conversations, context, signal)
    : { calls: [], unchecked: [] };
  const notice = `Running the hooks of ${escapeControlCharacters(revision)} and of the working tree. Compare only with a revision that you trust.\n`;
  const found = await diffHooks(context, {
    revision,
    pastCalls: past.calls,
    includesGlobal: options.global,
    jobs: options.jobs,
    signal,
    onStart: () => format !== 'json' && process.stderr.write(notice),
    onProgress: showProgress,
  }).finally(() => showProgress(null));
  const result = { ...found, unchecked: [...found.unchecked, ...past.unchecked] };
  if (options.strict && result.changes.some(({ direction }) => direction === 'weaker'))
    process.exitCode = EXIT.found;
  if (format === 'json') return printJson(toDiffJson(result));
  printDiff(result);
  if (format === 'github') reportToGitHub(result, options.strict ?? false);
}

/** One line that a terminal rewrites. Null clears it. */
function showProgress(progress: DiffProgress | null): void {
  const { stderr } = process;
  if (!stderr.isTTY || process.env.TERM === 'dumb') return;
  stderr.cursorTo(0);
  if (progress) stderr.write(`${formatDiffProgress(progress)}…`);
  stderr.clearLine(1);
}
