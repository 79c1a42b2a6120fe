import { existsSync } from 'node:fs';
import { relative, resolve } from 'node:path';
import type { Command } from 'commander';
import {
  escapeControlCharacters,
  findHook,
  formatCount,
  formatPath,
  loadHookSet,
} from '../../engine/index';
import { packPlugin } from '../../engine/systems/antigravity/index';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { paint, print, printJson } from '../output';

interface PackOptions extends CommonOptions {
  out: string;
  include?: string[];
  includeCommand?: string[];
}

const append = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function registerPack(program: Command): void {
  const command: Command = program
    .command('pack')
    .description('package hooks and their scripts as a plugin')
    .argument('<name...>', 'the hooks to package')
    .requiredOption('--out <dir>', 'a new or empty folder; the plugin is named after it')
    .option(
      '--include <path>',
      'pack this file though it may be private, or what git ignores in this folder (repeatable)',
      append,
    )
    .option(
      '--include-command <name>',
      'pack this hook though its command seems to hold a secret (repeatable)',
      append,
    )
    .action((names: string[]) => run(names, command.optsWithGlobals<PackOptions>()));
  addExamples(command, 'hookbench pack guard memory --out ../safety');
}

async function run(names: string[], options: PackOptions): Promise<void> {
  const set = await loadHookSet(createCommandContext(options));
  const plugin = await packPlugin(
    names.map((name) => findHook(set, name)),
    resolve(options.out),
    set,
    {
      // A message names a file from the workspace, which need not be the current folder.
      include: options.include?.map((path) =>
        resolve(existsSync(path) ? '' : (set.context.workspaces[0] ?? ''), path),
      ),
      includeCommands: options.includeCommand,
    },
  );
  if (options.json) return printJson(plugin);
  const { folder, hooks, files, warnings } = plugin;
  print(
    escapeControlCharacters(
      `Packed ${formatCount(hooks.length, 'hook')} into ${formatPath(folder, set.context)}:`,
    ),
    ...files.map((file) => `  ${escapeControlCharacters(relative(folder, file))}`),
    ...warnings.map((text) => `${paint('caution', 'Note:')} ${escapeControlCharacters(text)}`),
    'To install it, put the folder in .agents/plugins or ~/.gemini/config/plugins.',
  );
}
