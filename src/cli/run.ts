import { loadCommands } from './commands/index';
import { runProgram } from './program';

void loadCommands(process.argv[2]).then(runProgram);
