import {
  describeRequiredVersion,
  listRecipes,
  type Recipe,
} from '../../src/engine/systems/antigravity/index';
import { code, fillPage } from '../markdown';

function describeRecipe(recipe: Recipe): string[] {
  const events = recipe.handlers.map(({ event }) => code(event)).join(', ');
  return [
    `### ${recipe.name}`,
    `${recipe.summary}. ${recipe.details}`,
    [
      `- **Runs on** ${events}, in ${describeRequiredVersion(recipe)}.`,
      `- **Can't catch:** ${recipe.misses}`,
    ].join('\n'),
  ];
}

export function generate(): Record<string, string> {
  return fillPage('docs/editing.md', ['## Each recipe', ...listRecipes().flatMap(describeRecipe)]);
}
