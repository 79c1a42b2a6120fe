import { childrenOf, descendantsOf, operandsOf, ownerOf, splitAt, type PyNode } from './syntax';

export type Binding =
  /** `source` is dotted, and starts with dots if relative. */
  | { kind: 'import'; source: string; member: string | null }
  | { kind: 'definition'; node: PyNode }
  /** Something assigned to the name, or added to the list that it holds. */
  | { kind: 'value'; node: PyNode }
  | { kind: 'unknown' };

export const LIST_GROWERS = ['append', 'extend', 'insert'];
const TOP_LEVEL = -1;

/** At the top level and under no condition, so that it replaces an earlier one of its name. */
function isSureDefinition(binding: Binding): binding is Binding & { kind: 'definition' } {
  if (binding.kind !== 'definition') return false;
  const { parent } = binding.node;
  return (parent?.name === 'DecoratedStatement' ? parent.parent : parent)?.name === 'Script';
}

/** What a name means from the end of one sure definition to the end of the next. */
interface Meaning {
  from: number;
  bindings(): Binding[];
}

function meaningsAmong(all: readonly Binding[]): Meaning[] {
  return all.filter(isSureDefinition).map((inForce) => {
    let kept: Binding[] | undefined;
    return {
      from: inForce.node.to,
      bindings: () => (kept ??= all.filter((it) => it === inForce || !isSureDefinition(it))),
    };
  });
}

/** A parsed file, and what each of its names is bound to. */
export class PyModule {
  readonly starImports: string[] = [];
  /** By name, then by the offset of the function or class that the name is local to. */
  private readonly bindings = new Map<string, Map<number, Binding[]>>();
  private readonly meanings = new Map<Binding[], Meaning[]>();

  constructor(
    readonly path: string,
    readonly text: string,
    readonly root: PyNode,
  ) {
    const each = (types: string[], visit: (node: PyNode) => void): void =>
      descendantsOf(root, ...types).forEach(visit);
    each(['ImportStatement'], (node) => this.bindImports(node));
    each(['FunctionDefinition', 'ClassDefinition'], (node) => this.bindDefinition(node));
    each(['AssignStatement', 'UpdateStatement'], (node) => this.bindAssignment(node));
    each(['ParamList', 'ForStatement'], (node) => this.bindUnknowns(node));
    each(['WithStatement'], (node) => this.bindAliases(node));
    each(['CallExpression'], (node) => this.bindListGrowth(node));
  }

  textOf(node: PyNode | null | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  /** Of a function or class. */
  nameOf(definition: PyNode): string {
    return this.textOf(definition.getChild('VariableName'));
  }

  /** What a name may mean at a node, or else at the top level. The same answer is the same array. */
  lookUp(name: string, at: PyNode | null): readonly Binding[] {
    const all = this.bindings.get(name)?.get(this.scopeOf(name, at));
    if (!all) return [];
    const meanings = this.meanings.get(all) ?? meaningsAmong(all);
    this.meanings.set(all, meanings);
    const readAt = at && ownerOf(at) === null ? at.from : Infinity;
    return meanings.findLast(({ from }) => from <= readAt)?.bindings() ?? all;
  }

  isLocal(name: string, at: PyNode): boolean {
    return this.scopeOf(name, at) !== TOP_LEVEL;
  }

  private scopeOf(name: string, at: PyNode | null): number {
    for (let owner = at && ownerOf(at); owner; owner = ownerOf(owner)) {
      const isVisible = owner.name === 'FunctionDefinition';
      if (isVisible && this.bindings.get(name)?.has(owner.from)) return owner.from;
    }
    return TOP_LEVEL;
  }

  private bind(name: string, at: PyNode, binding: Binding, scope = ownerOf(at)?.from): void {
    const scopes = this.bindings.get(name) ?? new Map<number, Binding[]>();
    const known = scopes.get(scope ?? TOP_LEVEL) ?? [];
    known.push(binding);
    this.bindings.set(name, scopes.set(scope ?? TOP_LEVEL, known));
  }

  private bindImports(statement: PyNode): void {
    const [before = [], after = []] = splitAt(childrenOf(statement), 'import');
    const joined = (nodes: PyNode[]): string => nodes.map((node) => this.textOf(node)).join('');
    const from = joined(before.slice(1));
    const items = after.filter(({ name }) => name !== '(' && name !== ')');
    for (const item of splitAt(items, ',')) {
      const [name = '', alias] = splitAt(item, 'as').map(joined);
      const source = from || (alias ? name : (name.split('.')[0] ?? ''));
      const member = from ? name : null;
      if (name === '*') this.starImports.push(from);
      else this.bind(alias ?? member ?? source, statement, { kind: 'import', source, member });
    }
  }

  private bindDefinition(node: PyNode): void {
    this.bind(this.nameOf(node), node, { kind: 'definition', node });
  }

  private bindAssignment(statement: PyNode): void {
    const parts = childrenOf(statement);
    const operator = parts.findLastIndex(({ name }) => name.endsWith('Op'));
    const targets = parts.slice(0, Math.max(operator, 0));
    const isUnpacked = targets.some(({ name }) => name === ',');
    for (const target of targets.filter(({ name }) => name === 'VariableName')) {
      for (const node of parts.slice(operator + 1).filter(({ name }) => name !== ',')) {
        const binding: Binding = isUnpacked ? { kind: 'unknown' } : { kind: 'value', node };
        this.bind(this.textOf(target), statement, binding);
      }
    }
  }

  private bindUnknowns(holder: PyNode): void {
    const [targets = []] = splitAt(childrenOf(holder), 'in');
    for (const node of targets) {
      if (node.name !== 'VariableName' || node.prevSibling?.name === 'AssignOp') continue;
      this.bind(this.textOf(node), holder, { kind: 'unknown' });
    }
  }

  private bindAliases(statement: PyNode): void {
    for (const node of statement.getChildren('VariableName')) {
      if (node.prevSibling?.name === 'as')
        this.bind(this.textOf(node), statement, { kind: 'unknown' });
    }
  }

  private bindListGrowth(call: PyNode): void {
    const [list, method] = operandsOf(call.getChild('MemberExpression'));
    if (list?.name !== 'VariableName' || !LIST_GROWERS.includes(this.textOf(method))) return;
    const node = operandsOf(call.getChild('ArgList')).at(-1);
    const name = this.textOf(list);
    if (node) this.bind(name, call, { kind: 'value', node }, this.scopeOf(name, call));
  }
}
