// Finds the functions and classes that are hooks.
import { findEvent, EVENTS, type EventFact } from '../facts/events';
import { getSdkName, type Evaluator, type SourceNode } from '../python/evaluator';
import type { PyModule } from '../python/module';
import { getArguments, getChildren, findDescendants, type PyNode } from '../python/syntax';

/** A function or class that is a hook. */
export interface Definition extends SourceNode {
  name: string;
  events: EventFact[];
  /** The function itself, or the class's `run` method. Null when a class inherits `run`. */
  body: PyNode | null;
  /** The user's classes that it derives from. */
  ancestors: SourceNode[];
}

export function getNodeKey({ module, node }: SourceNode): string {
  return `${node.from} ${module.path}`;
}

export function findDefinitions(module: PyModule, evaluator: Evaluator): Definition[] {
  const wrapped = findWrappedFunctions(module, evaluator);
  return findDescendants(module.root, 'FunctionDefinition', 'ClassDefinition').flatMap((node) => {
    const source = { module, node };
    const details =
      node.name === 'ClassDefinition'
        ? analyzeClass(source, evaluator)
        : {
            events: [
              ...getDecoratorEvents(source, evaluator),
              ...(wrapped.get(getNodeKey(source)) ?? []),
            ],
            body: node,
            ancestors: [],
          };
    const events = [...new Set(details.events)];
    return events.length > 0 ? { ...source, ...details, events, name: module.getName(node) } : [];
  });
}

export function getDecorators(definition: PyNode): PyNode[] {
  const { parent } = definition;
  return parent?.name === 'DecoratedStatement' ? parent.getChildren('Decorator') : [];
}

function getDecoratorEvents({ module, node }: SourceNode, evaluator: Evaluator): EventFact[] {
  return getDecorators(node).flatMap((decorator) => {
    const names = decorator.getChildren('VariableName').map((part) => module.getText(part));
    return findEvent(getSdkName(evaluator.resolveDottedName(module, names, decorator))) ?? [];
  });
}

/** Functions that a call turns into hooks, as in `guard = hooks.pre_turn(check)`. */
function findWrappedFunctions(module: PyModule, evaluator: Evaluator): Map<string, EventFact[]> {
  const found = new Map<string, EventFact[]>();
  for (const call of findDescendants(module.root, 'CallExpression')) {
    const event = findEvent(evaluator.getSdkCallee(module, call));
    if (!event) continue;
    for (const value of evaluator.evaluate(module, call)) {
      if (value.kind !== 'wrapped') continue;
      found.set(getNodeKey(value), [...(found.get(getNodeKey(value)) ?? []), event]);
    }
  }
  return found;
}

/** `isComplete` is false if a base is neither the user's class nor one of the SDK's hooks. */
function findHierarchy(
  source: SourceNode,
  evaluator: Evaluator,
): { classes: SourceNode[]; events: EventFact[]; isComplete: boolean } {
  let isComplete = true;
  const hierarchy = new Map([[getNodeKey(source), source]]);
  const events: EventFact[] = [];
  for (const { module, node } of hierarchy.values()) {
    for (const { value } of getArguments(node)) {
      const bases = evaluator.evaluate(module, value);
      const inherited = EVENTS.filter(({ baseClass }) => baseClass === getSdkName(bases));
      events.push(...inherited);
      isComplete &&= inherited.length > 0 || (bases.length === 1 && bases[0]?.kind === 'class');
      for (const base of bases) if (base.kind === 'class') hierarchy.set(getNodeKey(base), base);
    }
  }
  return { classes: [...hierarchy.values()], events, isComplete };
}

/** Whether a hook class surely has no `run`: not inherited, assigned or added by a decorator. */
export function lacksRunMethod(source: SourceNode, evaluator: Evaluator): boolean {
  const { classes, events, isComplete } = findHierarchy(source, evaluator);
  const mayAddRun = ({ module, node }: SourceNode): boolean =>
    getDecorators(node).length > 0 || /\bdef run\b|\brun[ \t]*[=:]/.test(module.getText(node));
  return events.length > 0 && isComplete && !classes.some(mayAddRun);
}

/** A class that neither defines nor inherits `run` is only a base class, so it gets no events. */
function analyzeClass(
  source: SourceNode,
  evaluator: Evaluator,
): Pick<Definition, 'events' | 'body' | 'ancestors'> {
  const { classes, events } = findHierarchy(source, evaluator);
  return {
    events: classes.some(findRunMethod) ? events : [],
    body: findRunMethod(source),
    ancestors: classes.slice(1),
  };
}

function findRunMethod({ module, node }: SourceNode): PyNode | null {
  const methods = getChildren(node.getChild('Body')).map(
    (member) => member.getChild('FunctionDefinition') ?? member,
  );
  const run = methods.find(
    (it) => it.name === 'FunctionDefinition' && module.getName(it) === 'run',
  );
  const isAbstract = run && getDecorators(run).some((it) => /abstract/.test(module.getText(it)));
  return run && !isAbstract ? run : null;
}
