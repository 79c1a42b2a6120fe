import { CommanderError } from 'commander';
import { describeError, errorCode } from '../engine/index';
import { EXIT, printError } from './output';
import { createProgram } from './program';

// A reader such as `head` may leave at any time. That ends the run, and is no fault.
process.stdout.on('error', (error) => {
  if (errorCode(error) === 'EPIPE') process.exit();
  printError(`the output could not be written: ${describeError(error)}`);
  process.exit(EXIT.badInput);
});
process.stderr.on('error', () => undefined);

createProgram()
  .parseAsync()
  .catch((error: unknown) => {
    if (error instanceof CommanderError) {
      process.exitCode = error.exitCode === 0 ? 0 : EXIT.badInput;
    } else if (!(error instanceof Error && error.name === 'AbortError')) {
      printError(describeError(error));
      process.exitCode = EXIT.badInput;
    }
  });
