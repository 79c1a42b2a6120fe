// `hookbench check` is bundled on its own. It is nearly all start-up, and loading the thirty
// chunks that it would share with the other bundles makes it a quarter slower.
import { registerCheck } from './commands/check';
import { runProgram } from './program';

void runProgram([registerCheck]);
