import { Option, type Command } from 'commander';
import { formatList, SYSTEMS } from '../../engine/index';
import { addExamples } from '../options';
import { runReplay } from '../replay/run';

export function registerReplay(program: Command): void {
  const command: Command = program
    .command('replay')
    .description(
      'run events through your hooks, and show what the agent would do; no tool call is ever run',
    )
    .argument(
      '[file]',
      "payloads (one object, an array, JSON Lines, a logger's output) or a transcript; - is stdin",
    )
    .option(
      '--event <name>',
      "the event of a single payload, or of ambiguous ones in a log; with no file, replays that event's sample",
    )
    .option(
      '--system <name>',
      `the system that an event name belongs to, if several have it: ${formatList(
        SYSTEMS.map(({ id }) => id),
        'or',
      )}`,
    )
    .option('--tool <name>', 'the tool of the sample')
    .addOption(
      new Option(
        '--last',
        'replay the newest recorded event, or the newest that --event names',
      ).conflicts(['conversation', 'tool']),
    )
    .addOption(
      new Option(
        '--conversation <id>',
        "replay a conversation's recordings and transcript, and summarize",
      ).conflicts('tool'),
    )
    .option(
      '--events <list>',
      'only these events, separated by commas, or "all" (default for a conversation: PreToolUse)',
    )
    .option('--traces', 'in a conversation, show the whole trace of each event')
    .option('--hook <name>', 'run only this hook')
    .option('--dry-run', 'show which handlers would run, and run none')
    .option('--reroot', "replace the payload's workspace path with this one")
    .option('--no-reroot', "keep the paths of another workspace's conversation")
    .option('--sdk <file.py>', 'replay against the Python SDK hooks in this file')
    .option('--python <path>', 'the interpreter for SDK hooks')
    .action((file: string | undefined) => runReplay(file, command.optsWithGlobals()));
  addExamples(
    command,
    'hookbench replay --event PreToolUse --tool run_command',
    'hookbench replay payloads.jsonl --reroot',
    'pbpaste | hookbench replay - --hook guard',
    'hookbench replay --event stop --system sdk',
    'hookbench replay --last',
    'hookbench replay --conversation 3f2a --events PreToolUse,Stop',
  );
}
