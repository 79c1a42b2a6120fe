import type { Command } from 'commander';
import {
  addWarnings,
  applyEdit,
  escapeControlCharacters,
  createHookFileEdit,
  findHook,
  formatPath,
  loadHookSet,
  quote,
  requireReadable,
  createToggleEdit,
} from '../../engine/index';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { paint, print, printJson } from '../output';

export function registerEnable(program: Command): void {
  for (const [verb, enabled] of [
    ['enable', true],
    ['disable', false],
  ] as const) {
    const command: Command = program
      .command(verb)
      .description(`turn a hook ${enabled ? 'on' : 'off'}, in the file whose definition wins`)
      .argument('<name>', 'the hook, as "hookbench list" names it')
      .action((name: string) => setEnabled(name, enabled, command.optsWithGlobals()));
    addExamples(command, `hookbench ${verb} guard`);
  }
}

async function setEnabled(name: string, enabled: boolean, options: CommonOptions): Promise<void> {
  const context = createCommandContext(options);
  const set = await loadHookSet(context);
  requireReadable(set.files, context);
  const { system, file } = findHook(set, name);
  const edit = createToggleEdit(set, { file, hook: name }, enabled);
  const operations = [createHookFileEdit({ system, path: file }, edit)];
  const location = set.files.find(({ path }) => path === file);
  const { warnings = [] } = location ? await addWarnings({ operations }, location, set, name) : {};
  const undo = await applyEdit({ operations });
  const changed = undo.operations.length > 0;
  const { state, stateReason } = findHook(await loadHookSet(context), name);
  if (options.json) return printJson({ name, file, enabled, changed, state, warnings });

  const result = `${quote(name)} is ${changed ? 'now' : 'already'} ${enabled ? 'enabled' : 'disabled'}`;
  const how = edit.kind === 'remove' ? ': the entry that hid it was removed from' : ' in';
  print(escapeControlCharacters(`${result}${how} ${formatPath(file, context)}.`));
  if (enabled && state !== 'active')
    print(escapeControlCharacters(`It still doesn't run. ${stateReason}`));
  for (const warning of warnings) print(paint('caution', escapeControlCharacters(warning)));
}
