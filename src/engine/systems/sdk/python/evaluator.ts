import { join } from 'node:path';
import { isFile, isFolder } from '../../../text/paths';
import { findEvent, EVENTS, LOCAL_CONFIGS, PACKAGE, RESULT_FIELDS } from '../facts/events';
import type { Binding, PyModule } from './module';
import type { Project } from './project';
import { getArguments, getChildren, getOperands, findReturns, type PyNode } from './syntax';

export interface SourceNode {
  module: PyModule;
  node: PyNode;
}

export type Value =
  /** Something from an installed package, by its dotted name. */
  | { kind: 'external'; name: string }
  | { kind: 'module'; base: string }
  /** `wrapped` is a function that was passed to one of the SDK's decorators in a call. */
  | ({ kind: 'function' | 'class' | 'wrapped' } & SourceNode)
  | ({ kind: 'instance'; call: SourceNode } & SourceNode)
  | { kind: 'unknown' };

const UNKNOWN: Value = { kind: 'unknown' };
/** The cache entry of an expression that is still being evaluated. */
const PENDING: Value[] = [];
const MAX_DEPTH = 100;
/** The names that `from google.antigravity import *` is assumed to provide. */
const SDK_NAMES = [
  ...EVENTS.flatMap(({ name, baseClass }) => [name, baseClass]),
  ...RESULT_FIELDS.keys(),
  ...LOCAL_CONFIGS,
  ...['hooks', 'types'],
];

/** The last part of an SDK name. The rest varies, as the SDK exports most things from several modules. */
export function getSdkName(values: readonly Value[]): string | null {
  const names = values.map((value) => (value.kind === 'external' ? value.name : ''));
  return names.find((name) => name.startsWith(`${PACKAGE}.`))?.replace(/.*\./, '') ?? null;
}

/** Finds the values that an expression may have, without running it. A list yields its items. */
export class Evaluator {
  private readonly cache = new Map<string | Binding, Value[]>();
  private readonly bindingsCache = new Map<readonly Binding[], Value[]>();
  private depth = 0;
  /** Counts the results that a cycle or the depth limit left incomplete. */
  private incompleteResults = 0;

  constructor(private readonly project: Project) {}

  evaluate(module: PyModule, node: PyNode | null | undefined): Value[] {
    if (!node) return [UNKNOWN];
    const key = `${node.from} ${node.to} ${node.name} ${module.path}`;
    return this.memoize(key, () => this.evaluateUncached(module, node));
  }

  /** The name of the SDK's class or function that a call calls. */
  getSdkCallee(module: PyModule, call: PyNode): string | null {
    return getSdkName(this.evaluate(module, call.firstChild));
  }

  /** Resolves `a.b.c` at a node. Needed for decorators, which the parser gives as bare names. */
  resolveDottedName(
    module: PyModule,
    [first = '', ...rest]: readonly string[],
    at: PyNode,
  ): Value[] {
    return rest.reduce(
      (values, name) => values.flatMap((value) => this.resolveMember(value, name)),
      this.resolveName(module, first, at),
    );
  }

  /** The project's file that an import names, unless it is a package, which has submodules too. */
  findImportedFile(importer: PyModule, source: string): PyModule | null {
    const base = this.project.locate(source, importer);
    return base === null || isFolder(base) ? null : this.project.findModule(base);
  }

  /** Also breaks cycles, as in `hooks = hooks + [guard]`. */
  private memoize(key: string | Binding, compute: () => Value[]): Value[] {
    const cached = this.cache.get(key);
    if (cached === PENDING || this.depth >= MAX_DEPTH) this.incompleteResults++;
    if (cached) return cached;
    if (this.depth >= MAX_DEPTH) return [UNKNOWN];
    this.cache.set(key, PENDING);
    this.depth++;
    const values = [...new Set(compute())];
    this.depth--;
    this.cache.set(key, values);
    return values;
  }

  private evaluateUncached(module: PyModule, node: PyNode): Value[] {
    const evaluateAll = (nodes: (PyNode | undefined)[]): Value[] =>
      nodes.flatMap((part) => this.evaluate(module, part));
    const operands = getOperands(node);
    switch (node.name) {
      case 'None':
        return [];
      case 'VariableName':
        return this.resolveName(module, module.getText(node), node);
      case 'MemberExpression': {
        const name = module.getText(node.getChild('PropertyName'));
        return evaluateAll([operands[0]]).flatMap((value) => this.resolveMember(value, name));
      }
      case 'CallExpression':
        return this.evaluateCall(module, node);
      case 'ConditionalExpression':
        return evaluateAll([operands[0], operands[2]]);
      case 'ArrayExpression':
      case 'TupleExpression':
      case 'BinaryExpression':
      case 'ParenthesizedExpression':
        return evaluateAll(operands);
      default:
        return [UNKNOWN];
    }
  }

  private resolveName(module: PyModule, name: string, at: PyNode | null): Value[] {
    const bindings = module.lookUp(name, at);
    if (bindings.length > 0) return this.resolveBindings(module, bindings);
    const imported = this.memoize(`* ${name} ${module.path}`, () =>
      module.starImports
        .flatMap((source) => this.resolveBinding(module, { kind: 'import', source, member: name }))
        .filter(({ kind }) =>
          kind === 'external' ? SDK_NAMES.includes(name) : kind !== 'unknown',
        ),
    );
    return imported.length > 0 ? imported : [UNKNOWN];
  }

  /** Caches complete results, since a list with N appends would otherwise take N² steps. */
  private resolveBindings(module: PyModule, bindings: readonly Binding[]): Value[] {
    const cached = this.bindingsCache.get(bindings);
    if (cached) return cached;
    const incompleteBefore = this.incompleteResults;
    const values = [
      ...new Set(bindings.flatMap((binding) => this.resolveBinding(module, binding))),
    ];
    if (this.incompleteResults === incompleteBefore) this.bindingsCache.set(bindings, values);
    return values;
  }

  private resolveBinding(module: PyModule, binding: Binding): Value[] {
    if (binding.kind === 'unknown') return [UNKNOWN];
    if (binding.kind === 'value') return this.evaluate(module, binding.node);
    if (binding.kind === 'definition') {
      const { node } = binding;
      return [{ kind: node.name === 'ClassDefinition' ? 'class' : 'function', module, node }];
    }
    const { source, member } = binding;
    const base = /^google\b/.test(source) ? null : this.project.locate(source, module);
    const origin: Value = base ? { kind: 'module', base } : { kind: 'external', name: source };
    return member === null
      ? [origin]
      : this.memoize(binding, () => this.resolveMember(origin, member));
  }

  private resolveMember(value: Value, name: string): Value[] {
    if (name === '') return [UNKNOWN];
    if (value.kind === 'external') return [{ kind: 'external', name: `${value.name}.${name}` }];
    if (value.kind !== 'module') return [UNKNOWN];
    const module = this.project.findModule(value.base);
    const found = module ? this.resolveName(module, name, null) : [];
    const base = join(value.base, name);
    if (found.some(({ kind }) => kind !== 'unknown')) return found;
    return isFile(`${base}.py`) || isFolder(base) ? [{ kind: 'module', base }] : [UNKNOWN];
  }

  private evaluateCall(module: PyModule, call: PyNode): Value[] {
    const evaluateFirstArgument = (): Value[] =>
      this.evaluate(module, getArguments(call)[0]?.value);
    if (['list', 'tuple'].includes(module.getText(call.firstChild))) return evaluateFirstArgument();
    if (findEvent(this.getSdkCallee(module, call))) {
      return evaluateFirstArgument().map((it) =>
        it.kind === 'function' ? { ...it, kind: 'wrapped' } : UNKNOWN,
      );
    }
    return this.evaluate(module, call.firstChild).flatMap((callee) => {
      if (callee.kind === 'class')
        return { ...callee, kind: 'instance', call: { module, node: call } };
      if (callee.kind !== 'function') return UNKNOWN;
      const results = findReturns(callee.node).flatMap((statement) =>
        getChildren(statement).slice(1),
      );
      return results.length > 0
        ? results.flatMap((it) => this.evaluate(callee.module, it))
        : UNKNOWN;
    });
  }
}
