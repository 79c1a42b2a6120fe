import { basename } from 'node:path';
import { findClosest, quote } from '../../../text/format';
import { findEvent, PACKAGE } from '../facts/events';
import type { HookList } from '../loading/hook-lists';
import type { Evaluator } from '../python/evaluator';
import type { PyModule } from '../python/module';
import {
  findDescendants,
  findEnclosingDefinition,
  getDottedName,
  getNodeSpan,
  getOperands,
  hasAncestor,
  type PyNode,
} from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

/** Code that may define names in ways that parsing can't see. */
const DEFINES_AT_RUN_TIME = /\b(?:globals|locals|vars|exec|setattr)\(|\bbuiltins\b|__getattr__/;
const READING_PARENTS = ['Decorator', 'MemberExpression', 'CallExpression', 'ArgList'];

interface Problem {
  node: PyNode;
  problem: string;
  suggestion?: string;
}

export const undefinedName: SdkRule = {
  name: 'sdk-undefined-name',
  summary: 'A name in an SDK config’s hooks that is not defined',
  doc: 'Python raises an error before the agent starts. This also covers a hook that is defined below its list, one that the imported file lacks, and a decorator that was not imported. A file that may define names at run time is left alone.',
  example: createExample('config = LocalAgentConfig(hooks=[guard], policies=[policy.allow_all()])'),
  *check({ module, evaluator, definitions, lists }) {
    const decorators = findDescendants(module.root, 'Decorator')
      .map(getDottedName)
      .filter((parts) => findEvent(module.getText(parts.at(-1))));
    for (const parts of [...lists.flatMap((it) => findListedNames(module, it)), ...decorators]) {
      const found = findProblem(module, evaluator, parts);
      if (!found) continue;
      const name = module.getText(found.node);
      const closest = findClosest(
        name,
        definitions.map((it) => it.name),
      );
      yield {
        severity: 'error',
        effect: 'fails',
        message: `${quote(name)} ${found.problem}. Python raises an error, so the agent never starts.`,
        suggestion: found.suggestion ?? (closest ? `Use ${closest}.` : 'Define it, or import it.'),
        span: getNodeSpan(found.node),
      };
    }
  },
};

function findListedNames(module: PyModule, { node, sdkClass }: HookList): PyNode[][] {
  if (sdkClass === null) return [];
  const list = node.name === 'VariableName' ? module.lookUp(module.getText(node), node) : [];
  const [only] = list;
  const source = list.length === 1 && only?.kind === 'value' ? only.node : node;
  return (source.name === 'ArrayExpression' ? getOperands(source) : [node]).map((item) => {
    if (item.name !== 'CallExpression') return getDottedName(item);
    const callee = getDottedName(item.firstChild);
    // A lower-case function may be one of Python's own, such as `list`.
    return /^[a-z]+$/.test(module.getText(callee[0])) && callee.length === 1 ? [] : callee;
  });
}

function findProblem(
  module: PyModule,
  evaluator: Evaluator,
  [node, member]: PyNode[],
): Problem | null {
  if (!node || hasAncestor(node, 'TryStatement')) return null;
  const [binding, ...others] = module.lookUp(module.getText(node), node);
  if (!binding)
    return mayDefine(module, module.getText(node)) ? null : { node, problem: 'is not defined' };
  if (others.length > 0) return null;
  if (binding.kind === 'definition') {
    const runsAtOnce =
      findEnclosingDefinition(node) === null && !hasAncestor(node, 'LambdaExpression');
    return runsAtOnce && binding.node.from > node.from && module.starImports.length === 0
      ? { node, problem: 'is used before it is defined', suggestion: 'Move its definition up.' }
      : null;
  }
  if (binding.kind !== 'import' || hasGuardedImport(module)) return null;
  const [used, name] = binding.member ? [node, binding.member] : [member, module.getText(member)];
  const file = used && evaluator.findImportedFile(module, binding.source);
  return file && !mayDefine(file, name)
    ? {
        node: used,
        problem: `is not defined in ${basename(file.path)}`,
        suggestion: 'Correct the name, or define it there.',
      }
    : null;
}

/** An import under `try` may be expected to fail. */
function hasGuardedImport({ text }: PyModule): boolean {
  return /\bexcept\b.*\b(?:ImportError|ModuleNotFoundError)\b/.test(text);
}

/** By module: the names that it may bind, or null if that can't be known. */
const boundNames = new WeakMap<PyModule, Set<string> | null>();

/** Python has many ways to bind a name, so any use that is not plainly a read counts. */
function mayDefine(module: PyModule, name: string): boolean {
  if (!boundNames.has(module)) {
    const isOpen =
      module.starImports.some((source) => source !== PACKAGE) ||
      DEFINES_AT_RUN_TIME.test(module.text) ||
      findDescendants(module.root, '⚠').length > 0;
    const names = findDescendants(module.root, 'VariableName').filter((it) => !isRead(it));
    boundNames.set(module, isOpen ? null : new Set(names.map((it) => module.getText(it))));
  }
  return boundNames.get(module)?.has(name) ?? true;
}

function isRead({ parent, nextSibling }: PyNode): boolean {
  if (parent?.name === 'ArrayExpression')
    return parent.prevSibling?.name === 'AssignOp' && parent.nextSibling?.name !== 'AssignOp';
  const isWalrus = nextSibling?.name === 'AssignOp' && nextSibling.to - nextSibling.from > 1;
  return READING_PARENTS.includes(parent?.name ?? '') && !isWalrus;
}
