// Finds the findings that belong on each row of the Hooks view.
import {
  bisect,
  getEnd,
  type Handler,
  type Hook,
  type Finding,
  type Span,
} from '../../engine/index';
import type { TreeInput } from './row';

/** Each file's findings, grouped by hook and sorted by offset, so that no row searches them all. */
const indexes = new WeakMap<readonly Finding[], Map<string | null, Finding[]>>();

export function getHookFindings({ file, name }: Hook, { findings }: TreeInput): Finding[] {
  const fileFindings = findings.get(file);
  if (!fileFindings) return [];
  const index = indexes.get(fileFindings) ?? groupByHook(fileFindings);
  indexes.set(fileFindings, index);
  return index.get(name) ?? [];
}

export function getHandlerFindings(
  hook: Hook,
  { span, matcherSpan }: Handler,
  input: TreeInput,
): Finding[] {
  const all = getHookFindings(hook, input);
  return [...new Set([matcherSpan, span].flatMap((part) => (part ? sliceBySpan(all, part) : [])))];
}

function groupByHook(findings: readonly Finding[]): Map<string | null, Finding[]> {
  const byHook = new Map<string | null, Finding[]>();
  for (const finding of findings.toSorted((a, b) => a.span.offset - b.span.offset)) {
    const hookFindings = byHook.get(finding.hook) ?? [];
    hookFindings.push(finding);
    byHook.set(finding.hook, hookFindings);
  }
  return byHook;
}

function sliceBySpan(sorted: readonly Finding[], span: Span): Finding[] {
  const countBefore = (offset: number): number =>
    bisect(sorted.length + 1, (count) => (sorted[count - 1]?.span.offset ?? -1) < offset);
  return sorted.slice(countBefore(span.offset), countBefore(getEnd(span)));
}
