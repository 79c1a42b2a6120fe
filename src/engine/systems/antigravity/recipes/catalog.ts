import { readFileSync } from 'node:fs';
import { InputError } from '../../../text/errors';
import { didYouMean, formatList, quote } from '../../../text/format';
import type { JsonObject } from '../../../text/json';
import { getAssetPath } from '../../../text/paths';

export type CommandKind = 'lint' | 'test';

/** A ready-made hook, as described by recipe.json in its folder under assets/recipes. */
export interface Recipe {
  name: string;
  summary: string;
  details: string;
  /** What it can't catch. */
  misses: string;
  /** The first Antigravity version that it works on. Null means any. */
  since: string | null;
  /** Adding it again restores what is missing. For the older recipes, that has always been an error. */
  isRepeatable?: boolean;
  /** Without `tools`, a tool event's handler sees every tool. The timeout is in seconds. */
  handlers: { event: string; tools?: string[]; timeout: number }[];
  /** It runs the guard with the policy.json beside it, and has no script of its own. */
  hasPolicy?: boolean;
  /** Which of the project's commands it runs. */
  runs?: CommandKind;
  /** It never decides a tool call, so neither may its failure. */
  onlyObserves?: boolean;
  /** An event on which it visibly acts, if its first test is not one. `name` follows its own name. */
  example?: { name: string; event: string; payload?: JsonObject };
}

/** In the order in which they are offered. */
const NAMES = [
  'guard',
  'guard-commands',
  'protect-files',
  'secrets',
  'steer',
  'prompt-guard',
  'lint-after-edit',
  'verify-before-stop',
  'memory',
  'telemetry',
];

export function readRecipeFile(...names: string[]): string {
  return readFileSync(getAssetPath('recipes', ...names), 'utf8');
}

export function getRecipe(name: string): Recipe {
  if (!NAMES.includes(name)) {
    const help =
      didYouMean(name, [...NAMES, 'skill']) || ` The recipes are ${formatList(NAMES, 'and')}.`;
    throw new InputError(`There is no recipe ${quote(name)}.${help}`);
  }
  return { name, ...(JSON.parse(readRecipeFile(name, 'recipe.json')) as Omit<Recipe, 'name'>) };
}

export function listRecipes(): Recipe[] {
  return NAMES.map(getRecipe);
}

export function describeRequiredVersion({ since }: Recipe): string {
  return since === null ? 'any version of Antigravity' : `Antigravity ${since} or later`;
}

/** The recipe that a script was made from, by the first line that every version has written. */
export function identifyRecipe(scriptHead: string): string | null {
  return NAMES.find((name) => scriptHead.split('\n', 1)[0]?.includes(`// ${name}: `)) ?? null;
}
