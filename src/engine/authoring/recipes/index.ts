export * from './add';
export {
  describeRequiredVersion,
  listRecipes,
  getRecipe,
  type CommandKind,
  type Recipe,
} from './catalog';
export type { RecipeRequest } from './plan';
export { proposeCommands, type Proposal } from './project-commands';
