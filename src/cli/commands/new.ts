import { Option, type Command } from 'commander';
import {
  applyEdit,
  createMatcher,
  escapeControlCharacters,
  findEvent,
  formatPath,
  InputError,
  LANGUAGES,
  loadHookSet,
  planAddHandler,
  quote,
  requireNewName,
  SYSTEMS,
} from '../../engine/index';
import { collectValues, createCommandContext, addExamples, type CommonOptions } from '../options';
import { formatNotes, paint, print, printJson } from '../output';

interface NewOptions extends CommonOptions {
  event: string;
  tool?: string[];
  lang: string;
  global?: boolean;
}

const LANGUAGE_BY_NAME = new Map(LANGUAGES.map((it) => [it.title.toLowerCase(), it]));

export function registerNew(program: Command): void {
  const command: Command = program
    .command('new')
    .description('make a hook of your own, with a working script and a test')
    .argument('<name>', "the hook's name")
    .requiredOption('--event <event>', 'when it runs, such as PreToolUse')
    .option('--tool <name>', 'a tool that it runs for; repeatable (default: all)', collectValues)
    .addOption(
      new Option('--lang <language>', "the script's language")
        .choices([...LANGUAGE_BY_NAME.keys()])
        .default('node'),
    )
    .option('--global', 'add it for every workspace')
    .action((name: string) => create(name, command.optsWithGlobals()));
  addExamples(
    command,
    'hookbench new no-deploys --event PreToolUse --tool run_command',
    'hookbench new briefing --event SessionStart --lang python',
  );
}

async function create(name: string, options: NewOptions): Promise<void> {
  const context = createCommandContext(options);
  const { system, event } = findEvent(
    options.event,
    SYSTEMS.filter(({ editing }) => editing),
  );
  if (options.tool && !event.hasTool) {
    throw new InputError(`${event.name} is not about a tool call. Leave out --tool.`);
  }
  const scope = options.global ? 'global' : 'workspace';
  const location = system.editing?.getDestinations(context).find((it) => it.scope === scope);
  const language = LANGUAGE_BY_NAME.get(options.lang);
  if (!location || !language) throw new InputError(`There is no ${scope} hooks file to add to.`);
  const set = await loadHookSet(context);
  requireNewName(name, location, set);
  const matcher = createMatcher(options.tool ?? [], system.id, context);
  const plan = await planAddHandler(
    { location, hook: name, event: event.name, matcher, action: { kind: 'new-script', language } },
    set,
  );
  await applyEdit(plan);
  const created = plan.operations.filter(({ kind }) => kind === 'create');
  const [script = null, tests = null] = created.map(({ path }) => path);
  const warnings = [...(plan.warnings ?? []), ...(plan.notes ?? [])];
  const file = location.path;
  if (options.json) {
    return printJson({ name, scope, file, event: event.name, matcher, script, tests, warnings });
  }
  const show = (path: string): string => escapeControlCharacters(formatPath(path, context));
  print(
    `Added ${escapeControlCharacters(quote(name))} to ${show(file)}.`,
    ...Object.entries({ Script: script, Test: tests }).flatMap(([title, path]) =>
      path === null ? [] : `  ${paint('quiet', title.padEnd(6))}  ${show(path)}`,
    ),
    ...formatNotes(warnings),
    'It changes nothing until you edit the script.',
    tests === null
      ? 'It has no test, since it runs for no tool that Hookbench knows.'
      : `Try it with "hookbench test${options.global ? ' --global' : ''}".`,
  );
}
