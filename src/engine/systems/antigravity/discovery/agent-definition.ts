// Reads what a custom agent's Markdown file says about hooks, in its YAML front matter.
import { dirname, resolve } from 'node:path';
import type { Span } from '../../../text/span';

export interface ListedFile {
  /** As it is written. */
  entry: string;
  /** Absolute. */
  path: string;
  span: Span;
}

export interface AgentDefinition {
  /** Empty if there is a syntax error or an invalid entry, since Antigravity then reads none. */
  hookFiles: ListedFile[];
  /** A `hooks:` that is not a list, or those of its items that are not paths. */
  invalidEntries: { value: unknown; span: Span }[];
  /** The span of the `false` of `inheritCustomizations`; null if the agent inherits hooks. */
  noInheritance: Span | null;
  syntaxError: { message: string; span: Span } | null;
}

const FRONT_MATTER = /(?<!.)(\s*---[ \t]*\r?\n)(.*?)^---[ \t]*$/ms;
const HOOK_KEYS = /(^|[{,]\s*)["']?(hooks|inheritCustomizations)["']? *:/m;

/** Null for a file that says nothing about hooks. */
export function parseAgentDefinition(
  text: string,
  path: string,
  home: string,
): AgentDefinition | null {
  const [, opening = '', source = ''] = FRONT_MATTER.exec(text) ?? [];
  if (!HOOK_KEYS.test(source)) return null;
  // Few workspaces have such an agent, and the library would slow every start.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const yaml = require('yaml') as typeof import('yaml');
  const { parseDocument, isAlias, isNode, isScalar, isSeq } = yaml;
  const document = parseDocument(source, { prettyErrors: false, uniqueKeys: false });
  const toSpan = ([start = 0, end = 0]: readonly number[]): Span => ({
    offset: opening.length + start,
    length: source.slice(start, end).trimEnd().length,
  });
  const getSpan = (node: unknown): Span => toSpan((isNode(node) && node.range) || []);
  const follow = (node: unknown): unknown => (isAlias(node) ? node.resolve(document) : node);
  const getValue = (node: unknown): unknown => {
    const target = follow(node);
    return isScalar(target) ? target.value : target;
  };

  const [error] = document.errors;
  const inherits = document.get('inheritCustomizations', true);
  const definition: AgentDefinition = {
    hookFiles: [],
    invalidEntries: [],
    noInheritance: getValue(inherits) === false ? getSpan(inherits) : null,
    syntaxError: error ? { message: error.message, span: toSpan(error.pos) } : null,
  };
  const hooks = follow(document.get('hooks', true));
  for (const item of isSeq(hooks) ? hooks.items : [hooks]) {
    const [entry, span] = [getValue(item) ?? '', getSpan(item)];
    if (entry === '') continue;
    if (typeof entry !== 'string' || !isSeq(hooks)) {
      definition.invalidEntries.push({ value: entry, span });
    } else {
      const expanded = entry.replace(/^~(?=[\\/])/, () => home);
      definition.hookFiles.push({ entry, path: resolve(dirname(path), expanded), span });
    }
  }
  if (error || definition.invalidEntries.length > 0) definition.hookFiles = [];
  const { hookFiles, invalidEntries, noInheritance, syntaxError } = definition;
  const mayHideHooks = syntaxError !== null && /^hooks *:/m.test(source);
  return hookFiles.length + invalidEntries.length > 0 || noInheritance || mayHideHooks
    ? definition
    : null;
}
