import { InvalidArgumentError, type Command } from 'commander';
import {
  applyEdit,
  didYouMean,
  escapeControlCharacters,
  formatList,
  formatPath,
  getHooks,
  InputError,
  isFile,
  loadHookSet,
} from '../../engine/index';
import {
  addRecipe,
  AGENT_IDS,
  AGENTS,
  createRecipeExample,
  describeAdded,
  describeRequiredVersion,
  describeSkill,
  findAddedRecipes,
  getRecipe,
  listRecipes,
  getRecipeDestinations,
  getSkillDestinations,
  isAgentId,
  planAddSkill,
  type AgentId,
} from '../../engine/systems/antigravity/index';
import { createCommandContext, addExamples, type CommonOptions } from '../options';
import { formatNotes, paint, print, printJson } from '../output';

interface AddOptions extends CommonOptions {
  global?: boolean;
  command?: string;
  for?: AgentId[];
}

export function registerAdd(program: Command): void {
  const command: Command = program
    .command('add')
    .description('add a ready-made hook, with its policy or script, and its tests')
    .argument(
      '[recipe]',
      'the recipe, or "skill" for the agent\'s skill; leave it out to list them',
    )
    .option('--global', 'add it for every workspace, in ~/.gemini/config')
    .option(
      '--command <command>',
      "the lint or test command (default: from the project's manifest)",
    )
    .option(
      '--for <agents>',
      `also run a guard in other agents: ${AGENT_IDS.join(',')}`,
      parseAgents,
    )
    .action((name: string | undefined) => {
      const options = command.optsWithGlobals<AddOptions>();
      if (name === undefined) return list(options);
      return name === 'skill' ? addSkill(options) : add(name, options);
    });
  addExamples(
    command,
    'hookbench add',
    'hookbench add guard --global',
    'hookbench add guard --for claude,gemini,codex',
    'hookbench add lint-after-edit --command "ruff check {file}"',
    'hookbench add skill',
  );
}

function parseAgents(text: string, earlier: AgentId[] = []): AgentId[] {
  const names = text.split(',').map((name) => name.trim().toLowerCase());
  // The hook itself is Antigravity's.
  const unknown = names.find((name) => !isAgentId(name) && name !== 'antigravity');
  if (unknown !== undefined) {
    const help = didYouMean(unknown, AGENT_IDS).trim();
    throw new InvalidArgumentError(
      help || `Give ${formatList(AGENT_IDS, 'or')}, joined by commas.`,
    );
  }
  return [...new Set([...earlier, ...names.filter(isAgentId)])];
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
    '"hookbench add skill" teaches the agent to write a hook and prove that it works.',
  );
}

async function addSkill(options: AddOptions): Promise<void> {
  if (options.command !== undefined || options.for)
    throw new InputError(
      `The skill is not a hook. Leave out ${options.for ? '--for' : '--command'}.`,
    );
  const context = createCommandContext(options);
  const scope = options.global ? 'global' : 'workspace';
  const location = getSkillDestinations(context).find((it) => it.scope === scope);
  if (!location) throw new InputError(`There is no ${scope} folder to add the skill to.`);
  const plan = planAddSkill(location.path, context);
  await applyEdit(plan);
  if (options.json) return printJson({ name: 'skill', scope, file: plan.path });
  print(escapeControlCharacters(describeSkill(plan, context)));
}

async function add(name: string, options: AddOptions): Promise<void> {
  const context = createCommandContext(options);
  const recipe = getRecipe(name);
  const scope = options.global ? 'global' : 'workspace';
  const location = getRecipeDestinations(context).find(
    (destination) => destination.scope === scope,
  );
  if (!location) throw new InputError(`There is no ${scope} hooks file to add ${name} to.`);
  const request = { recipe, location, command: options.command, agents: options.for };
  const { script, policy, tests, command, registrations, isNew, warnings, notes } = await addRecipe(
    request,
    context,
  );
  const { files } = await loadHookSet(context);
  const hook = getHooks(files).find((found) => found.name === name && found.file === location.path);
  const state = hook?.state ?? null;
  if (options.json)
    return printJson({
      name,
      scope,
      file: location.path,
      script,
      policy,
      agents: registrations.map(({ agent, file }) => ({ agent, file })),
      tests,
      command,
      state,
      warnings: [...warnings, ...notes],
    });

  const example = state === 'active' ? createRecipeExample(request, command, context) : null;
  const facts = [
    ['Policy', policy && `${formatPath(policy, context)} (your rules and exceptions go here)`],
    policy
      ? ['Runtime', `${formatPath(script, context)} (generated: commit it, and don't edit it)`]
      : ['Script', `${formatPath(script, context)} (its options are at the top)`],
    ['Tests', isFile(tests) ? formatPath(tests, context) : null],
    ...registrations.map(
      ({ agent, file, isNew }) =>
        [
          AGENTS[agent].title,
          `${isNew ? 'added to' : 'already in'} ${formatPath(file, context)}`,
        ] as const,
    ),
    ['Runs', command],
    ['Needs', describeRequiredVersion(recipe)],
    ["Can't catch", recipe.misses],
  ] as const;
  print(
    escapeControlCharacters(
      isNew
        ? `Added ${name} to ${formatPath(location.path, context)}. ${recipe.summary}.`
        : `${name} is in ${formatPath(location.path, context)} already.`,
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
