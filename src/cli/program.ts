import { Command } from 'commander';
import { version } from '../../package.json';
import { addCommonOptions } from './options';
import { printError } from './output';

type RegisterCommand = (program: Command) => void;

/** Each command is loaded on demand, so that a short one doesn't pay for the others' code. */
const COMMANDS: Record<string, () => Promise<RegisterCommand>> = {
  list: () => import('./commands/list').then((module) => module.registerList),
  check: () => import('./commands/check').then((module) => module.registerCheck),
  replay: () => import('./commands/replay').then((module) => module.registerReplay),
  probe: () => import('./commands/probe').then((module) => module.registerProbe),
  test: () => import('./commands/test').then((module) => module.registerTest),
  record: () => import('./commands/record').then((module) => module.registerRecord),
  events: () => import('./commands/events').then((module) => module.registerEvents),
  enable: () => import('./commands/enable').then((module) => module.registerEnable),
  add: () => import('./commands/add').then((module) => module.registerAdd),
  import: () => import('./commands/import').then((module) => module.registerImport),
  pack: () => import('./commands/pack').then((module) => module.registerPack),
  lsp: () => import('./commands/lsp').then((module) => module.registerLsp),
};

const EXIT_STATUS_HELP = `
Exit status:
  0  done; replay exits 0 whatever the outcome
  1  check or probe found an error, or a test failed
  2  wrong usage, or input that can't be read`;

/** If the first argument names a command, the program has only that one. Help needs them all. */
export async function createProgram(firstArgument?: string): Promise<Command> {
  const program = new Command('hookbench')
    .description('Shows what your Antigravity hooks will do before the agent runs them.')
    .version(version)
    .exitOverride()
    .configureHelp({ showGlobalOptions: true })
    .configureOutput({
      outputError: (text) =>
        printError(
          text
            .replace(/^error: /, '')
            .trim()
            .replaceAll('\n', ' '),
        ),
    })
    .addHelpText('after', EXIT_STATUS_HELP);
  addCommonOptions(program);
  const named = Object.entries(COMMANDS).find(([name]) => name === firstArgument)?.[1];
  for (const load of named ? [named] : Object.values(COMMANDS)) (await load())(program);
  return program;
}
