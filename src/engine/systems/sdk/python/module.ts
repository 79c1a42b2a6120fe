import {
  getChildren,
  findDescendants,
  getOperands,
  findEnclosingDefinition,
  splitAt,
  type PyNode,
} from './syntax';

export type Binding =
  /** `source` is dotted, and starts with dots if relative. */
  | { kind: 'import'; source: string; member: string | null }
  | { kind: 'definition'; node: PyNode }
  /** Something assigned to the name, or added to the list that it holds. */
  | { kind: 'value'; node: PyNode }
  | { kind: 'unknown' };

export const LIST_ADD_METHODS = ['append', 'extend', 'insert'];
const TOP_LEVEL = -1;

/** A top-level `def` or `class` outside any `if` or `try` replaces an earlier one of its name. */
function isUnconditionalDefinition(binding: Binding): binding is Binding & { kind: 'definition' } {
  if (binding.kind !== 'definition') return false;
  const { parent } = binding.node;
  return (parent?.name === 'DecoratedStatement' ? parent.parent : parent)?.name === 'Script';
}

/** The bindings that a name has between one unconditional definition of it and the next. */
interface BindingRange {
  from: number;
  getBindings(): Binding[];
}

function splitIntoRanges(all: readonly Binding[]): BindingRange[] {
  return all.filter(isUnconditionalDefinition).map((current) => {
    let cached: Binding[] | undefined;
    return {
      from: current.node.to,
      getBindings: () =>
        (cached ??= all.filter((it) => it === current || !isUnconditionalDefinition(it))),
    };
  });
}

/** A parsed file, and what each of its names is bound to. */
export class PyModule {
  readonly starImports: string[] = [];
  /** By name, then by the offset of the function or class that the name is local to. */
  private readonly bindings = new Map<string, Map<number, Binding[]>>();
  private readonly ranges = new Map<Binding[], BindingRange[]>();

  constructor(
    readonly path: string,
    readonly text: string,
    readonly root: PyNode,
  ) {
    const visitAll = (types: string[], visit: (node: PyNode) => void): void =>
      findDescendants(root, ...types).forEach(visit);
    visitAll(['ImportStatement'], (node) => this.bindImports(node));
    visitAll(['FunctionDefinition', 'ClassDefinition'], (node) => this.bindDefinition(node));
    visitAll(['AssignStatement', 'UpdateStatement'], (node) => this.bindAssignment(node));
    visitAll(['ParamList', 'ForStatement'], (node) => this.bindParametersAndLoopVariables(node));
    visitAll(['WithStatement'], (node) => this.bindAliases(node));
    visitAll(['CallExpression'], (node) => this.bindListAddition(node));
  }

  getText(node: PyNode | null | undefined): string {
    return node ? this.text.slice(node.from, node.to) : '';
  }

  getName(definition: PyNode): string {
    return this.getText(definition.getChild('VariableName'));
  }

  /**
   * The bindings of a name at a node, or at the top level. Equal results are the same array, so
   * that the evaluator can use it as a cache key.
   */
  lookUp(name: string, at: PyNode | null): readonly Binding[] {
    const all = this.bindings.get(name)?.get(this.findScope(name, at));
    if (!all) return [];
    const ranges = this.ranges.get(all) ?? splitIntoRanges(all);
    this.ranges.set(all, ranges);
    const offset = at && findEnclosingDefinition(at) === null ? at.from : Infinity;
    return ranges.findLast(({ from }) => from <= offset)?.getBindings() ?? all;
  }

  isLocal(name: string, at: PyNode): boolean {
    return this.findScope(name, at) !== TOP_LEVEL;
  }

  private findScope(name: string, at: PyNode | null): number {
    for (
      let owner = at && findEnclosingDefinition(at);
      owner;
      owner = findEnclosingDefinition(owner)
    ) {
      const isVisible = owner.name === 'FunctionDefinition';
      if (isVisible && this.bindings.get(name)?.has(owner.from)) return owner.from;
    }
    return TOP_LEVEL;
  }

  private bind(
    name: string,
    at: PyNode,
    binding: Binding,
    scope = findEnclosingDefinition(at)?.from,
  ): void {
    const scopes = this.bindings.get(name) ?? new Map<number, Binding[]>();
    const known = scopes.get(scope ?? TOP_LEVEL) ?? [];
    known.push(binding);
    this.bindings.set(name, scopes.set(scope ?? TOP_LEVEL, known));
  }

  private bindImports(statement: PyNode): void {
    const [before = [], after = []] = splitAt(getChildren(statement), 'import');
    const joinText = (nodes: PyNode[]): string => nodes.map((node) => this.getText(node)).join('');
    const from = joinText(before.slice(1));
    const items = after.filter(({ name }) => name !== '(' && name !== ')');
    for (const item of splitAt(items, ',')) {
      const [name = '', alias] = splitAt(item, 'as').map(joinText);
      const source = from || (alias ? name : (name.split('.')[0] ?? ''));
      const member = from ? name : null;
      if (name === '*') this.starImports.push(from);
      else this.bind(alias ?? member ?? source, statement, { kind: 'import', source, member });
    }
  }

  private bindDefinition(node: PyNode): void {
    this.bind(this.getName(node), node, { kind: 'definition', node });
  }

  private bindAssignment(statement: PyNode): void {
    const parts = getChildren(statement);
    const operator = parts.findLastIndex(({ name }) => name.endsWith('Op'));
    const targets = parts.slice(0, Math.max(operator, 0));
    const isUnpacked = targets.some(({ name }) => name === ',');
    for (const target of targets.filter(({ name }) => name === 'VariableName')) {
      for (const node of parts.slice(operator + 1).filter(({ name }) => name !== ',')) {
        const binding: Binding = isUnpacked ? { kind: 'unknown' } : { kind: 'value', node };
        this.bind(this.getText(target), statement, binding);
      }
    }
  }

  private bindParametersAndLoopVariables(declaration: PyNode): void {
    const [targets = []] = splitAt(getChildren(declaration), 'in');
    for (const node of targets) {
      if (node.name !== 'VariableName' || node.prevSibling?.name === 'AssignOp') continue;
      this.bind(this.getText(node), declaration, { kind: 'unknown' });
    }
  }

  private bindAliases(statement: PyNode): void {
    for (const node of statement.getChildren('VariableName')) {
      if (node.prevSibling?.name === 'as')
        this.bind(this.getText(node), statement, { kind: 'unknown' });
    }
  }

  private bindListAddition(call: PyNode): void {
    const [list, method] = getOperands(call.getChild('MemberExpression'));
    if (list?.name !== 'VariableName' || !LIST_ADD_METHODS.includes(this.getText(method))) return;
    const node = getOperands(call.getChild('ArgList')).at(-1);
    const name = this.getText(list);
    if (node) this.bind(name, call, { kind: 'value', node }, this.findScope(name, call));
  }
}
