import type { PyModule } from './module';
import { getChildren, splitAt, type PyNode } from './syntax';

export interface Parameter {
  name: string;
  kind: 'positional' | 'either' | 'keyword' | '*' | '**';
  isRequired: boolean;
  annotation: PyNode | null;
}

export function getParameters(module: PyModule, definition: PyNode): Parameter[] {
  const parameters: Parameter[] = [];
  let kind: Parameter['kind'] = 'either';
  for (const parts of splitAt(getChildren(definition.getChild('ParamList')).slice(1, -1), ',')) {
    const first = module.getText(parts[0]);
    const name = parts.find((part) => part.name === 'VariableName');
    const spread = first === '*' || first === '**' ? first : null;
    if (first === '*') kind = 'keyword';
    if (!name) continue;
    parameters.push({
      name: module.getText(name),
      kind: spread ?? kind,
      isRequired: !spread && !parts.some((part) => part.name === 'AssignOp'),
      annotation: parts.find((part) => part.name === 'TypeDef')?.lastChild ?? null,
    });
    // The parser gives the `/` no node of its own.
    const rest = module.text.slice(parts.at(-1)?.to, definition.getChild('ParamList')?.to);
    if (/^\s*,\s*\//.test(rest)) for (const it of parameters) it.kind = 'positional';
  }
  return parameters;
}

/** Whether Python accepts a call with this many positional arguments, and these keywords. */
export function acceptsCall(
  parameters: readonly Parameter[],
  count: number,
  keywords: readonly string[] = [],
): boolean {
  const has = (kind: Parameter['kind']): boolean => parameters.some((it) => it.kind === kind);
  const filled = parameters
    .filter(({ kind }) => kind === 'positional' || kind === 'either')
    .slice(0, count);
  if (filled.length < count && !has('*')) return false;
  for (const keyword of keywords) {
    const named = parameters.find(
      ({ name, kind }) => name === keyword && (kind === 'either' || kind === 'keyword'),
    );
    if (named ? filled.includes(named) : !has('**')) return false;
    if (named) filled.push(named);
  }
  return parameters.every((it) => !it.isRequired || filled.includes(it));
}
