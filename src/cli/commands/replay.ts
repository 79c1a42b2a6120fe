import { Option, type Command } from 'commander';
import { formatList, SYSTEMS, TRY_KINDS, type Try } from '../../engine/index';
import { addExamples } from '../options';
import { runReplay } from '../replay/run';

export function registerReplay(program: Command): void {
  const tries: Try[] = [];
  const command: Command = program
    .command('replay')
    .description(
      'run events through your hooks, and show what the agent would do; no tool call is ever run',
    )
    .argument(
      '[file]',
      "payloads (one object, an array, JSON Lines, a logger's output) or a transcript; - is stdin",
    )
    .option('--command <line>', 'replay the agent running this command line; repeatable')
    .option('--read <path>', 'replay the agent reading this file; repeatable')
    .option('--write <path>', 'replay the agent writing this file; repeatable')
    .option('--prompt <text>', 'replay a turn that starts with this prompt; repeatable')
    .addOption(
      new Option(
        '--expect <outcomes>',
        'exit 1 unless every outcome is one of these, separated by commas',
      ).conflicts('dryRun'),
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
    .option('--traces', 'in a conversation or several tries, show the whole trace of each event')
    .option('--hook <name>', 'run only this hook')
    .option('--dry-run', 'show which handlers would run, and run none')
    .option('--reroot', "replace the payload's workspace path with this one")
    .option('--no-reroot', "keep the paths of another workspace's conversation")
    .option('--sdk <file.py>', 'replay against the Python SDK hooks in this file')
    .option('--python <path>', 'the interpreter for SDK hooks')
    .action((file: string | undefined) => runReplay(file, { ...command.optsWithGlobals(), tries }));
  // One list for the four options keeps them in the order that they were given.
  for (const kind of TRY_KINDS)
    command.on(`option:${kind}`, (text: string) => tries.push({ kind, text }));
  addExamples(
    command,
    'hookbench replay --command "git push --force"',
    'hookbench replay --read .env --write .git/config --expect deny,ask',
    'hookbench replay --event PreToolUse --tool run_command',
    'hookbench replay payloads.jsonl --reroot',
    'pbpaste | hookbench replay - --hook guard',
    'hookbench replay --event stop --system sdk',
    'hookbench replay --last',
    'hookbench replay --conversation 3f2a --events PreToolUse,Stop',
  );
}
