// The ESLint rule that keeps imports pointing the way that docs/architecture.md describes.
import { dirname, relative, resolve, sep } from 'node:path';

const SOURCE = resolve(import.meta.dirname, '../../src');

/** The only parts that may import several systems: one lists them, one converts their events. */
const CROSS_SYSTEM_PARTS = ['systems/registry', 'systems/translate'];

/** From the bottom up. A part may import itself and any part of an earlier layer. */
export const ENGINE_LAYERS = [
  ['text'],
  ['shell', 'process'],
  ['model'],
  ['edit', 'agents', 'project'],
  ['check/rules'],
  ['systems/antigravity', 'systems/goldengoose', 'systems/sdk'],
  CROSS_SYSTEM_PARTS,
  ['check', 'replay'],
  ['debug', 'testing'],
  ['manage'],
  ['import', 'recipes', 'recording', 'guard/add-rule'].map(
    (feature) => `systems/antigravity/${feature}`,
  ),
  ['systems/antigravity/upgrade'],
  ['index', 'systems/antigravity/index'],
].map((parts) => parts.map((part) => `engine/${part}`));

const ENGINE_INDEXES = ENGINE_LAYERS.at(-1);

/** What each part outside the engine may import, besides itself. */
const OUTER_PARTS = {
  runtime: ['engine/text', 'engine/shell', 'engine/agents'],
  cli: ENGINE_INDEXES,
  server: ENGINE_INDEXES,
  webview: ENGINE_INDEXES,
  extension: [...ENGINE_INDEXES, 'webview'],
};

const LONGEST_FIRST = [...ENGINE_LAYERS.flat(), ...Object.keys(OUTER_PARTS)].sort(
  (a, b) => b.length - a.length,
);

function toSourcePath(path) {
  return relative(SOURCE, path).replaceAll(sep, '/').replace(/\.ts$/, '');
}

function findPart(path) {
  return LONGEST_FIRST.find((part) => `${path}/`.startsWith(`${part}/`));
}

function findLayer(part) {
  return ENGINE_LAYERS.findIndex((parts) => parts.includes(part));
}

function isCrossSystem(part) {
  return CROSS_SYSTEM_PARTS.some((name) => part === `engine/${name}`);
}

function findSystem(part) {
  return isCrossSystem(part) ? undefined : /^engine\/systems\/(\w+)/.exec(part)?.[1];
}

/**
 * A runtime reads Antigravity's facts. Antigravity's code reads a runtime's modules, but for its
 * entry point. The rest of the engine reads only a runtime's formats and its header.
 */
function isSharedWithRuntime(from, path) {
  if (from === 'runtime') return path.startsWith('engine/systems/antigravity/facts/');
  if (/^runtime\/(header|\w+\/formats)$/.test(path)) return from.startsWith('engine/');
  return (
    findSystem(from) === 'antigravity' && path.startsWith('runtime/') && !path.endsWith('/main')
  );
}

/** Why one part may not import another; null if it may. */
function explainRefusal(from, to) {
  if (from === to) return null;
  if (from in OUTER_PARTS) {
    const allowed = OUTER_PARTS[from];
    return allowed.includes(to) ? null : `${from} may import only ${allowed.join(', ')}.`;
  }
  if (findLayer(to) < 0 || findLayer(to) >= findLayer(from)) {
    return `${from} may not import ${to}, which is not in a lower layer.`;
  }
  const system = findSystem(to);
  return system && system !== findSystem(from) && !isCrossSystem(from)
    ? `${from} may not import ${to}. Only ${CROSS_SYSTEM_PARTS.join(', ')} and that system's own files may.`
    : null;
}

export const importDirection = {
  meta: { type: 'problem', schema: [] },
  create(context) {
    const from = findPart(toSourcePath(context.filename));
    if (!from) {
      const message = 'This file is in no layer. Add its folder to import-direction.mjs.';
      return { Program: (node) => context.report({ node, message }) };
    }
    const check = ({ source: node }) => {
      const name = node?.value;
      if (name === 'vscode' && from !== 'extension') {
        context.report({ node, message: 'Only extension imports vscode.' });
      } else if (name?.startsWith('.')) {
        const path = toSourcePath(resolve(dirname(context.filename), name));
        if (isSharedWithRuntime(from, path)) return;
        const to = findPart(path);
        const message = to && explainRefusal(from, to);
        if (message) context.report({ node, message });
      }
    };
    return {
      'ImportDeclaration, ExportNamedDeclaration, ImportExpression, TSImportType': check,
    };
  },
};
