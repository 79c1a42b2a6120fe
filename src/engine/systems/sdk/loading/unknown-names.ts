// Finds names that the SDK's hooks module doesn't have, such as `hooks.pre_tool_call`.
import { HOOK_MODULES } from '../facts/modules';
import type { Evaluator } from '../python/evaluator';
import type { PyModule } from '../python/module';
import { findDescendants, getDottedName, hasAncestor, type PyNode } from '../python/syntax';

export interface UnknownName {
  node: PyNode;
  name: string;
  /** The dotted name of the module that lacks it. */
  owner: string;
}

export function findUnknownNames(module: PyModule, evaluator: Evaluator): UnknownName[] {
  // Code that tests for a name first may be written for several versions of the SDK.
  const tested = new Set(
    Array.from(module.text.matchAll(/\b(?:has|get)attr\([\w.]+,\s*["'](\w+)/g), ([, name]) => name),
  );
  return findUses(module).flatMap((parts) => {
    const [first, node] = [parts[0], parts.at(-1)];
    if (!first || !node || hasAncestor(node, 'TryStatement')) return [];
    const bindings = module.lookUp(module.getText(first), first);
    if (bindings.some(({ kind }) => kind !== 'import')) return [];
    const names = parts.map((part) => module.getText(part));
    const [value, ...others] = evaluator.resolveDottedName(module, names, first);
    if (value?.kind !== 'external' || others.length > 0) return [];
    const dot = value.name.lastIndexOf('.');
    const [owner, name] = [value.name.slice(0, dot), value.name.slice(dot + 1)];
    const isKnown = HOOK_MODULES.get(owner)?.includes(name) ?? true;
    return isKnown || name.startsWith('_') || tested.has(name) ? [] : { node, name, owner };
  });
}

/** Decorators, callees and base classes. Annotations are left out, as they may never be evaluated. */
function findUses({ root }: PyModule): PyNode[][] {
  return findDescendants(root, 'Decorator', 'CallExpression', 'ClassDefinition').flatMap((node) => {
    if (node.name === 'Decorator') return [getDottedName(node)];
    if (node.name === 'CallExpression') return [getDottedName(node.firstChild)];
    return node.getChild('ArgList')?.getChildren('Expression').map(getDottedName) ?? [];
  });
}
