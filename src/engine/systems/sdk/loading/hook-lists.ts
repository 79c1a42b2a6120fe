// Finds the expressions that pass hooks to an agent.
import type { Evaluator, Value } from '../python/evaluator';
import { LIST_ADD_METHODS, type PyModule } from '../python/module';
import {
  getArguments,
  getChildren,
  findDescendants,
  getOperands,
  findEnclosingDefinition,
  type PyNode,
} from '../python/syntax';

/** An expression that may register hooks, such as the value of `hooks=`. */
export interface HookList {
  node: PyNode;
  /** The call or assignment that it is part of. */
  parent: PyNode;
  /** The SDK class that it is passed to. Null for a user's function, or for `hooks.append(…)`. */
  sdkClass: string | null;
  values: Value[];
}

export function findHookLists(module: PyModule, evaluator: Evaluator): HookList[] {
  const parents = findDescendants(
    module.root,
    'CallExpression',
    'AssignStatement',
    'UpdateStatement',
  );
  return parents.flatMap((parent) => {
    const isCall = parent.name === 'CallExpression';
    const sdkClass = isCall ? evaluator.getSdkCallee(module, parent) : null;
    const node = isCall
      ? findPassedList(module, parent, sdkClass)
      : findAssignedList(module, parent);
    return node ? { node, parent, sdkClass, values: evaluator.evaluate(module, node) } : [];
  });
}

/** Joins each `config.hooks.append(guard)` to the list before it in the same function. */
export function mergeAdditions(lists: readonly HookList[]): HookList[] {
  const merged: HookList[] = [];
  for (const list of lists) {
    const last = merged.at(-1);
    const isInSameScope =
      last && findEnclosingDefinition(last.node)?.from === findEnclosingDefinition(list.node)?.from;
    if (isInSameScope && isAddition(list)) last.values.push(...list.values);
    else merged.push({ ...list, values: [...list.values] });
  }
  return merged;
}

function isAddition({ parent, node, sdkClass }: HookList): boolean {
  if (parent.name !== 'CallExpression') return parent.name === 'UpdateStatement';
  return sdkClass === null && node.prevSibling?.name !== 'AssignOp';
}

function findPassedList(
  module: PyModule,
  call: PyNode,
  sdkClass: string | null,
): PyNode | undefined {
  const args = getArguments(call);
  const named = args.find(({ keyword }) => module.getText(keyword) === 'hooks');
  if (named) return named.value;
  if (sdkClass === 'HookRunner') return args[0]?.value;
  const [receiver, property] = getOperands(call.getChild('MemberExpression'));
  const method = module.getText(property);
  const addsToHooks = LIST_ADD_METHODS.includes(method) && isHooksAttribute(module, receiver);
  return addsToHooks || method === 'register_hook' ? args.at(-1)?.value : undefined;
}

function findAssignedList(module: PyModule, statement: PyNode): PyNode | undefined {
  const parts = getChildren(statement);
  return isHooksAttribute(module, parts[0]) ? parts.at(-1) : undefined;
}

function isHooksAttribute(module: PyModule, node: PyNode | undefined): boolean {
  return node?.name === 'MemberExpression' && module.getText(node.lastChild) === 'hooks';
}
