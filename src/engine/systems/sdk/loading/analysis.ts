import type { Context } from '../../../model/context';
import { Evaluator } from '../python/evaluator';
import type { PyModule } from '../python/module';
import { loadParser } from '../python/parse';
import { Project } from '../python/project';
import { findDefinitions, type Definition } from './definitions';
import { findHookLists, type HookList } from './hook-lists';
import { findUnknownNames, type UnknownName } from './unknown-names';

/** The hooks that one file defines and lists, found without running it. */
export interface Analysis {
  module: PyModule;
  evaluator: Evaluator;
  definitions: Definition[];
  lists: HookList[];
  unknownNames: UnknownName[];
}

/** The returned function throws an InputError whose message completes "The file …". */
export async function createAnalyzer(context: Context): Promise<(path: string) => Analysis> {
  const project = new Project(await loadParser(), context);
  const evaluator = new Evaluator(project);
  return (path) => {
    const module = project.read(path);
    const definitions = findDefinitions(module, evaluator);
    return {
      module,
      evaluator,
      definitions,
      lists: findHookLists(module, evaluator),
      unknownNames: findUnknownNames(module, evaluator),
    };
  };
}
