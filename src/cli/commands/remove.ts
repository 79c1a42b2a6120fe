import type { Command } from 'commander';
import {
  applyEdit,
  escapeControlCharacters,
  findHook,
  formatPath,
  getEditedFiles,
  loadHookSet,
  locateHook,
  planDelete,
  quote,
  requireReadable,
} from '../../engine/index';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { formatNotes, print, printJson } from '../output';

interface RemoveOptions extends CommonOptions {
  global?: boolean;
}

export function registerRemove(program: Command): void {
  const command: Command = program
    .command('remove')
    .description("delete a hook, with the files that came with it if they're unchanged")
    .argument('<name>', 'the hook, as "hookbench list" names it')
    .option('--global', 'delete the global hook, even if one in the workspace hides it')
    .action((name: string) => remove(name, command.optsWithGlobals()));
  addExamples(command, 'hookbench remove steer', 'hookbench remove telemetry --global');
}

async function remove(name: string, options: RemoveOptions): Promise<void> {
  const context = createCommandContext(options);
  const set = await loadHookSet(context);
  const files = set.files.filter(({ scope }) => !options.global || scope === 'global');
  requireReadable(files, context);
  const { file, scope, span } = findHook({ ...set, files }, name);
  const plan = await planDelete(locateHook(set, { file, hook: name, span }), set);
  const changed = getEditedFiles(await applyEdit(plan)).sort();
  const { notes = [], warnings = [] } = plan;
  if (options.json) return printJson({ name, scope, file, changed, notes, warnings });
  print(
    escapeControlCharacters(`Removed ${quote(name)} from ${formatPath(file, context)}.`),
    ...notes.map((text) => `  ${escapeControlCharacters(text)}`),
    ...formatNotes(warnings),
  );
}
