import { join } from 'node:path';
import { isFile, isFolder } from '../../../text/paths';
import { eventNamed, EVENTS, LOCAL_CONFIGS, PACKAGE, RESULT_FIELDS } from '../facts/events';
import type { Binding, PyModule } from './module';
import type { Project } from './project';
import { argumentsOf, childrenOf, operandsOf, returnsOf, type PyNode } from './syntax';

export interface Source {
  module: PyModule;
  node: PyNode;
}

export type Value =
  /** Something from an installed package, by its dotted name. */
  | { kind: 'external'; name: string }
  | { kind: 'module'; base: string }
  /** `wrapped` is a function that was passed to one of the SDK's decorators in a call. */
  | ({ kind: 'function' | 'class' | 'wrapped' } & Source)
  | ({ kind: 'instance'; call: Source } & Source)
  | { kind: 'unknown' };

const UNKNOWN: Value = { kind: 'unknown' };
const PENDING: Value[] = [];
const MAX_DEPTH = 100;
const SDK_NAMES = [
  ...EVENTS.flatMap(({ name, baseClass }) => [name, baseClass]),
  ...RESULT_FIELDS.keys(),
  ...LOCAL_CONFIGS,
  ...['hooks', 'types'],
];

/** The last part of a dotted name in the SDK, which exports most things from several modules. */
export function sdkNameOf(values: readonly Value[]): string | null {
  const names = values.map((value) => (value.kind === 'external' ? value.name : ''));
  return names.find((name) => name.startsWith(`${PACKAGE}.`))?.replace(/.*\./, '') ?? null;
}

/** Tells what an expression may be without running it. A list stands for its items. */
export class Evaluator {
  private readonly known = new Map<string | Binding, Value[]>();
  private readonly settled = new Map<readonly Binding[], Value[]>();
  private depth = 0;
  /** How often a cycle or the depth has cut an answer short. */
  private cuts = 0;

  constructor(private readonly project: Project) {}

  valuesOf(module: PyModule, node: PyNode | null | undefined): Value[] {
    if (!node) return [UNKNOWN];
    const key = `${node.from} ${node.to} ${node.name} ${module.path}`;
    return this.once(key, () => this.evaluate(module, node));
  }

  /** The name of the SDK's class or function that a call calls. */
  sdkCallee(module: PyModule, call: PyNode): string | null {
    return sdkNameOf(this.valuesOf(module, call.firstChild));
  }

  /** What `a.b.c` names at a node. A decorator is not parsed as an expression. */
  dotted(module: PyModule, [first = '', ...rest]: readonly string[], at: PyNode): Value[] {
    return rest.reduce(
      (values, name) => values.flatMap((value) => this.member(value, name)),
      this.named(module, first, at),
    );
  }

  /** Also ends cycles, as in `hooks = hooks + [guard]`. */
  private once(key: string | Binding, work: () => Value[]): Value[] {
    const earlier = this.known.get(key);
    if (earlier === PENDING || this.depth >= MAX_DEPTH) this.cuts++;
    if (earlier) return earlier;
    if (this.depth >= MAX_DEPTH) return [UNKNOWN];
    this.known.set(key, PENDING);
    this.depth++;
    const values = [...new Set(work())];
    this.depth--;
    this.known.set(key, values);
    return values;
  }

  private evaluate(module: PyModule, node: PyNode): Value[] {
    const all = (nodes: (PyNode | undefined)[]): Value[] =>
      nodes.flatMap((part) => this.valuesOf(module, part));
    const operands = operandsOf(node);
    switch (node.name) {
      case 'None':
        return [];
      case 'VariableName':
        return this.named(module, module.textOf(node), node);
      case 'MemberExpression': {
        const name = module.textOf(node.getChild('PropertyName'));
        return all([operands[0]]).flatMap((value) => this.member(value, name));
      }
      case 'CallExpression':
        return this.called(module, node);
      case 'ConditionalExpression':
        return all([operands[0], operands[2]]);
      case 'ArrayExpression':
      case 'TupleExpression':
      case 'BinaryExpression':
      case 'ParenthesizedExpression':
        return all(operands);
      default:
        return [UNKNOWN];
    }
  }

  private named(module: PyModule, name: string, at: PyNode | null): Value[] {
    const bindings = module.lookUp(name, at);
    if (bindings.length > 0) return this.boundByAll(module, bindings);
    const starred = this.once(`* ${name} ${module.path}`, () =>
      module.starImports
        .flatMap((source) => this.bound(module, { kind: 'import', source, member: name }))
        .filter(({ kind }) =>
          kind === 'external' ? SDK_NAMES.includes(name) : kind !== 'unknown',
        ),
    );
    return starred.length > 0 ? starred : [UNKNOWN];
  }

  /** A list that grows on many lines is read on as many, so a whole answer is kept. */
  private boundByAll(module: PyModule, bindings: readonly Binding[]): Value[] {
    const earlier = this.settled.get(bindings);
    if (earlier) return earlier;
    const cuts = this.cuts;
    const values = [...new Set(bindings.flatMap((binding) => this.bound(module, binding)))];
    if (this.cuts === cuts) this.settled.set(bindings, values);
    return values;
  }

  private bound(module: PyModule, binding: Binding): Value[] {
    if (binding.kind === 'unknown') return [UNKNOWN];
    if (binding.kind === 'value') return this.valuesOf(module, binding.node);
    if (binding.kind === 'definition') {
      const { node } = binding;
      return [{ kind: node.name === 'ClassDefinition' ? 'class' : 'function', module, node }];
    }
    const { source, member } = binding;
    const base = /^google\b/.test(source) ? null : this.project.locate(source, module);
    const origin: Value = base ? { kind: 'module', base } : { kind: 'external', name: source };
    return member === null ? [origin] : this.once(binding, () => this.member(origin, member));
  }

  private member(value: Value, name: string): Value[] {
    if (name === '') return [UNKNOWN];
    if (value.kind === 'external') return [{ kind: 'external', name: `${value.name}.${name}` }];
    if (value.kind !== 'module') return [UNKNOWN];
    const module = this.project.moduleAt(value.base);
    const found = module ? this.named(module, name, null) : [];
    const base = join(value.base, name);
    if (found.some(({ kind }) => kind !== 'unknown')) return found;
    return isFile(`${base}.py`) || isFolder(base) ? [{ kind: 'module', base }] : [UNKNOWN];
  }

  private called(module: PyModule, call: PyNode): Value[] {
    const first = (): Value[] => this.valuesOf(module, argumentsOf(call)[0]?.value);
    if (['list', 'tuple'].includes(module.textOf(call.firstChild))) return first();
    if (eventNamed(this.sdkCallee(module, call))) {
      return first().map((it) => (it.kind === 'function' ? { ...it, kind: 'wrapped' } : UNKNOWN));
    }
    return this.valuesOf(module, call.firstChild).flatMap((callee) => {
      if (callee.kind === 'class')
        return { ...callee, kind: 'instance', call: { module, node: call } };
      if (callee.kind !== 'function') return UNKNOWN;
      const results = returnsOf(callee.node).flatMap((statement) => childrenOf(statement).slice(1));
      return results.length > 0
        ? results.flatMap((it) => this.valuesOf(callee.module, it))
        : UNKNOWN;
    });
  }
}
