import { CommanderError } from 'commander';
import { describeError } from '../engine/index';
import { EXIT, printError, watchOutput } from './output';
import { createProgram } from './program';

watchOutput();

createProgram(process.argv[2])
  .then((program) => program.parseAsync())
  .catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput;
    } else if (!(error instanceof Error && error.name === 'AbortError')) {
      const { path } = Object(error) as NodeJS.ErrnoException;
      printError(path ? `${path}: ${describeError(error)}` : describeError(error));
      process.exitCode = EXIT.badInput;
    }
  });
