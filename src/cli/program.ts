import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { describeError } from '../engine/index';
import { addCommonOptions } from './options';
import { EXIT, printError, watchOutput } from './output';

export type RegisterCommand = (program: Command) => void;

const EXIT_STATUS_HELP = `
Exit status:
  0  done; without --expect, replay exits 0 whatever the outcome
  1  check or probe found an error, a test or --expect failed, or diff --strict found a weaker change
  2  wrong usage, or input that can't be read`;

export function createProgram(commands: readonly RegisterCommand[]): Command {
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
  for (const register of commands) register(program);
  return program;
}

/** Runs this process's command line, and turns any error into one line and an exit status. */
export async function runProgram(commands: readonly RegisterCommand[]): Promise<void> {
  watchOutput();
  // The editor's terminals start the command with this, and the agent's hooks never see it.
  delete process.env.ELECTRON_RUN_AS_NODE;
  try {
    // Left to itself, commander takes the script's path for an argument when Electron is the Node.
    await createProgram(commands).parseAsync(process.argv);
  } catch (error) {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput;
    } else if (!(error instanceof Error && error.name === 'AbortError')) {
      const { path } = Object(error) as NodeJS.ErrnoException;
      printError(path ? `${path}: ${describeError(error)}` : describeError(error));
      process.exitCode = EXIT.badInput;
    }
  }
}
