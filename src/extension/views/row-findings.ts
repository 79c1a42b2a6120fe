import {
  bisect,
  getEnd,
  type Handler,
  type Hook,
  type Finding,
  type Span,
} from '../../engine/index';
import type { TreeInput } from './row';

/** A file's findings by hook and in the order of the text, so that no row searches them all. */
const indexes = new WeakMap<readonly Finding[], Map<string | null, Finding[]>>();

export function findingsOfHook({ file, name }: Hook, { findings }: TreeInput): Finding[] {
  const ofFile = findings.get(file);
  if (!ofFile) return [];
  const index = indexes.get(ofFile) ?? indexOf(ofFile);
  indexes.set(ofFile, index);
  return index.get(name) ?? [];
}

export function findingsOfHandler(
  hook: Hook,
  { span, matcherSpan }: Handler,
  input: TreeInput,
): Finding[] {
  const all = findingsOfHook(hook, input);
  return [...new Set([matcherSpan, span].flatMap((part) => (part ? within(all, part) : [])))];
}

function indexOf(findings: readonly Finding[]): Map<string | null, Finding[]> {
  const byHook = new Map<string | null, Finding[]>();
  for (const finding of findings.toSorted((a, b) => a.span.offset - b.span.offset)) {
    const ofHook = byHook.get(finding.hook) ?? [];
    ofHook.push(finding);
    byHook.set(finding.hook, ofHook);
  }
  return byHook;
}

function within(sorted: readonly Finding[], span: Span): Finding[] {
  const countBefore = (offset: number): number =>
    bisect(sorted.length + 1, (count) => (sorted[count - 1]?.span.offset ?? -1) < offset);
  return sorted.slice(countBefore(span.offset), countBefore(getEnd(span)));
}
