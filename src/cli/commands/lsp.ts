import type { Command } from 'commander';
import type { Context } from '../../engine/index';
import { readCommandContext, addExamples, type CommonOptions } from '../options';

interface ServerBundle {
  serveOnStdio(options: Partial<Pick<Context, 'workspaces' | 'agyVersion'>>): void;
}

export function registerLsp(program: Command): void {
  const command: Command = program
    .command('lsp')
    .description('serve diagnostics, completions and fixes to another editor, on stdio')
    .option('--stdio', 'accepted, since some editors always pass it')
    .action(() => serve(command.optsWithGlobals()));
  addExamples(command, 'hookbench lsp', 'hookbench lsp --agy 1.4.2');
}

function serve(options: CommonOptions): void {
  const { workspaces } = readCommandContext(options);
  // It is a bundle of its own, so that no other command pays for loading it.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const server = require('./server.js') as ServerBundle;
  server.serveOnStdio({ workspaces: options.workspace && workspaces, agyVersion: options.agy });
}
