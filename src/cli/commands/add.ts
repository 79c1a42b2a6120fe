import type { Command } from 'commander';
import {
  escapeControlCharacters,
  formatPath,
  getHooks,
  InputError,
  loadHookSet,
} from '../../engine/index';
import {
  addRecipe,
  createRecipeExample,
  describeAdded,
  describeRequiredVersion,
  findAddedRecipes,
  getRecipe,
  listRecipes,
  getRecipeDestinations,
} from '../../engine/systems/antigravity/index';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { formatNotes, paint, print, printJson } from '../output';

interface AddOptions extends CommonOptions {
  global?: boolean;
  command?: string;
}

export function registerAdd(program: Command): void {
  const command: Command = program
    .command('add')
    .description('add a ready-made hook, with its script and its tests')
    .argument('[recipe]', 'the recipe; leave it out to list them')
    .option('--global', 'add it for every workspace, in ~/.gemini/config')
    .option(
      '--command <command>',
      "the lint or test command (default: from the project's manifest)",
    )
    .action((name: string | undefined) => {
      const options = command.optsWithGlobals<AddOptions>();
      return name === undefined ? list(options) : add(name, options);
    });
  addExamples(
    command,
    'hookbench add',
    'hookbench add guard-commands --global',
    'hookbench add lint-after-edit --command "ruff check {file}"',
  );
}

async function list(options: AddOptions): Promise<void> {
  const recipes = listRecipes();
  const added = findAddedRecipes(await loadHookSet(createCommandContext(options)));
  const mark = (name: string): string => {
    const hooks = added.get(name);
    return hooks
      ? ` ${paint('good', escapeControlCharacters(`(${describeAdded(name, hooks)})`))}`
      : '';
  };
  if (options.json) {
    return printJson({
      recipes: recipes.map(({ name, summary, misses, since, handlers, runs = null }) => ({
        name,
        summary,
        misses,
        since,
        events: handlers.map(({ event }) => event),
        runs,
        added: (added.get(name) ?? []).map(({ name, scope, file }) => ({ name, scope, file })),
      })),
    });
  }
  const width = Math.max(...recipes.map(({ name }) => name.length));
  print(
    ...recipes.map(
      ({ name, summary }) => `${paint('strong', name.padEnd(width))}  ${summary}${mark(name)}`,
    ),
    '',
    'Add one with "hookbench add RECIPE".',
  );
}

async function add(name: string, options: AddOptions): Promise<void> {
  const context = createCommandContext(options);
  const recipe = getRecipe(name);
  const scope = options.global ? 'global' : 'workspace';
  const location = getRecipeDestinations(context).find(
    (destination) => destination.scope === scope,
  );
  if (!location) throw new InputError(`There is no ${scope} hooks file to add ${name} to.`);
  const request = { recipe, location, command: options.command };
  const { script, tests, command, warnings, notes } = await addRecipe(request, context);
  const { files } = await loadHookSet(context);
  const hook = getHooks(files).find((found) => found.name === name && found.file === location.path);
  const state = hook?.state ?? null;
  if (options.json)
    return printJson({
      name,
      scope,
      file: location.path,
      script,
      tests,
      command,
      state,
      warnings: [...warnings, ...notes],
    });

  const example = state === 'active' ? createRecipeExample(request, command, context) : null;
  const facts = [
    ['Script', `${formatPath(script, context)} (its options are at the top)`],
    ['Tests', formatPath(tests, context)],
    ['Runs', command],
    ['Needs', describeRequiredVersion(recipe)],
    ["Can't catch", recipe.misses],
  ] as const;
  print(
    escapeControlCharacters(
      `Added ${name} to ${formatPath(location.path, context)}. ${recipe.summary}.`,
    ),
    ...facts.flatMap(([title, text]) =>
      text === null
        ? []
        : `  ${paint('quiet', title.padEnd(11))}  ${escapeControlCharacters(text)}`,
    ),
    ...formatNotes([...warnings, ...notes]),
    ...(example
      ? [
          `See how it ${example.name}:`,
          `  hookbench ${escapeControlCharacters(example.commandLine)}`,
        ]
      : []),
    state === 'active'
      ? `Run its tests with "hookbench test${options.global ? ' --global' : ''}".`
      : paint('caution', "It doesn't run in this workspace."),
  );
}
