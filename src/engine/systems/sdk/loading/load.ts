// Loads the Python files together, because one file may list the hooks that another defines.
import { applyRules } from '../../../check/rules/rule';
import type { Context } from '../../../model/context';
import { createUnreadableFinding, type Finding } from '../../../model/finding';
import type { ConfigLocation, Hook } from '../../../model/hook';
import { InputError } from '../../../text/errors';
import { formatCount } from '../../../text/format';
import { formatPath } from '../../../text/paths';
import {
  createHook,
  type ConstructorCall,
  type ListedHook,
  type Registration,
  type SdkFile,
  type SdkLocation,
} from '../model';
import type { Value } from '../python/evaluator';
import { findDescendants, findEnclosingDefinition, getNodeSpan } from '../python/syntax';
import { RULES } from '../rules/index';
import { createAnalyzer, type Analysis } from './analysis';
import { getNodeKey, type Definition } from './definitions';
import { mergeAdditions, type HookList } from './hook-lists';

type AnalyzedFile =
  { location: SdkLocation; analysis: Analysis } | { location: ConfigLocation; failure: Finding };

export async function loadFiles(
  locations: readonly SdkLocation[],
  context: Context,
): Promise<SdkFile[]> {
  const analyze = await createAnalyzer(context);
  const results = locations.map((location) => tryAnalyze(location, analyze));
  const analyzed = results.filter((result) => 'analysis' in result);

  const hooks = new Map<string, Hook>();
  for (const { location, analysis } of analyzed) {
    for (const definition of analysis.definitions)
      hooks.set(getNodeKey(definition), toHook(definition, location));
  }
  const definitions = analyzed.flatMap(({ analysis }) => analysis.definitions);
  const bases = new Set(definitions.flatMap(({ ancestors }) => ancestors.map(getNodeKey)));
  const listed = new Set<string>();
  for (const { location, analysis } of analyzed) {
    for (const value of analysis.lists.flatMap(({ values }) => values)) {
      if (!('node' in value)) continue;
      listed.add(getNodeKey(value));
      const hook = hooks.get(getNodeKey(value));
      if (hook) hook.stateReason = `Registered in ${formatPath(location.path, context)}.`;
    }
  }

  return results.map((result) => {
    if ('failure' in result) return createUnreadableFile(result.location, result.failure);
    const { location, analysis } = result;
    const registrations = mergeAdditions(analysis.lists).flatMap((list) =>
      toRegistration(list, hooks),
    );
    const members = registrations.flatMap((registration) => registration.members);
    const registeredHooks = [...new Set(members.map(({ hook }) => hook))];
    return {
      ...location,
      text: analysis.module.text,
      loads: true,
      failure: null,
      hooks: analysis.definitions.flatMap((definition) => hooks.get(getNodeKey(definition)) ?? []),
      registrations,
      registeredHooks,
      ...(analysis.definitions.length === 0 &&
        registrations.length > 0 && { description: describeRegistrations(registeredHooks) }),
      findings: applyRules(
        RULES,
        {
          ...analysis,
          location,
          bases,
          listed: location.discovery === 'standalone' ? null : listed,
        },
        analysis.module,
      ),
    };
  });
}

function tryAnalyze(location: ConfigLocation, analyze: (path: string) => Analysis): AnalyzedFile {
  try {
    return { location, analysis: analyze(location.path) };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { location, failure: createUnreadableFinding(error.message) };
  }
}

function createUnreadableFile(location: ConfigLocation, failure: Finding): SdkFile {
  return {
    ...location,
    text: '',
    loads: null,
    failure,
    hooks: [],
    registrations: [],
    findings: [],
  };
}

function toHook({ name, node, events }: Definition, location: ConfigLocation): Hook {
  const span = getNodeSpan(node.getChild('VariableName') ?? node);
  const command = node.name === 'ClassDefinition' ? `${name}.run()` : `${name}()`;
  const names = events.map((event) => event.name);
  return {
    ...createHook(location, name, span, command, names),
    stateReason: 'Registration not found.',
  };
}

function describeRegistrations({ length }: readonly Hook[]): string {
  return `Registers ${length > 0 ? formatCount(length, 'hook') : 'hooks'} defined in other files.`;
}

function toRegistration(list: HookList, known: ReadonlyMap<string, Hook>): Registration[] {
  // Keyed so that a function and its decorated form count once, but each instance of a class counts.
  const found = new Map<string, ListedHook>();
  let mayHaveMore = false;
  for (const value of list.values) {
    const hook = 'node' in value && known.get(getNodeKey(value));
    if (!hook) mayHaveMore = true;
    else
      found.set(getNodeKey('call' in value ? value.call : value), {
        hook,
        constructorCall: findConstructorCall(value),
      });
  }
  if (list.sdkClass === null && found.size === 0) return [];
  const isAtTopLevel = findEnclosingDefinition(list.node) === null;
  return [
    { span: getNodeSpan(list.node), members: [...found.values()], mayHaveMore, isAtTopLevel },
  ];
}

const SIDE_EFFECT_NODES = ['CallExpression', 'AwaitExpression', 'NamedExpression'];

/** Null for a hook that exists once its file is imported, or that takes no arguments. */
function findConstructorCall(value: Value): ConstructorCall | null {
  if (value.kind !== 'instance') return null;
  const { module, node } = value.call;
  const list = node.getChild('ArgList');
  if (findEnclosingDefinition(node) === null || !list || list.firstChild?.nextSibling?.name === ')')
    return null;
  const usesLocal = findDescendants(list, 'VariableName').some(
    (name) => name.nextSibling?.name !== 'AssignOp' && module.isLocal(module.getText(name), name),
  );
  const canEvaluate = !usesLocal && findDescendants(list, ...SIDE_EFFECT_NODES).length === 0;
  return { file: module.path, arguments: canEvaluate ? module.getText(list) : null };
}
