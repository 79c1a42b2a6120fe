// Helpers for the syntax tree that @lezer/python produces.
import type { SyntaxNode } from '@lezer/common';
import type { Span } from '../../../text/span';

export type PyNode = SyntaxNode;

export function getNodeSpan({ from, to }: PyNode): Span {
  return { offset: from, length: to - from };
}

/** Leaves out comments. */
export function getChildren(node: PyNode | null): PyNode[] {
  const children: PyNode[] = [];
  for (let child = node?.firstChild; child; child = child.nextSibling) {
    if (child.name !== 'Comment') children.push(child);
  }
  return children;
}

/** The children that are not punctuation or keywords. */
export function getOperands(node: PyNode | null): PyNode[] {
  return getChildren(node).filter(({ name }) => /^[A-Z]/.test(name) && !name.endsWith('Op'));
}

export function findDescendants(node: PyNode, ...types: string[]): PyNode[] {
  const found: PyNode[] = [];
  node.cursor().iterate((visited) => {
    if (types.includes(visited.name)) found.push(visited.node);
  });
  return found;
}

/** The innermost function or class around a node; null at the top level. */
export function findEnclosingDefinition(node: PyNode): PyNode | null {
  let owner = node.parent;
  while (owner && owner.name !== 'FunctionDefinition' && owner.name !== 'ClassDefinition') {
    owner = owner.parent;
  }
  return owner;
}

export function findReturns(definition: PyNode): PyNode[] {
  return findDescendants(definition, 'ReturnStatement').filter(
    (statement) => findEnclosingDefinition(statement)?.from === definition.from,
  );
}

export interface Argument {
  keyword: PyNode | null;
  /** `*` or `**`. */
  spread: string | null;
  value: PyNode;
}

/** The arguments of a call, or the bases of a class. */
export function getArguments(node: PyNode): Argument[] {
  return splitAt(getChildren(node.getChild('ArgList')).slice(1, -1), ',').flatMap((parts) => {
    const [first, second, third] = parts;
    if (!first) return [];
    if (second?.name === 'AssignOp' && third) return { keyword: first, spread: null, value: third };
    const isSpread = first.name.startsWith('*') && second !== undefined;
    return {
      keyword: null,
      spread: isSpread ? first.name : null,
      value: isSpread ? second : first,
    };
  });
}

/** The names of a decorator, or of an expression such as `a.b.c`. Empty for any other node. */
export function getDottedName(node: PyNode | null): PyNode[] {
  if (node?.name === 'Decorator') return node.getChildren('VariableName');
  if (node?.name === 'VariableName') return [node];
  const property = node?.name === 'MemberExpression' ? node.getChild('PropertyName') : null;
  const owner = property ? getDottedName(node?.firstChild ?? null) : [];
  return property && owner.length > 0 ? [...owner, property] : [];
}

export function hasAncestor(node: PyNode, type: string): boolean {
  let { parent } = node;
  while (parent && parent.name !== type) parent = parent.parent;
  return parent !== null;
}

export function splitAt(nodes: readonly PyNode[], separator: string): PyNode[][] {
  const groups: PyNode[][] = [[]];
  for (const node of nodes) {
    if (node.name === separator) groups.push([]);
    else groups.at(-1)?.push(node);
  }
  return groups;
}
