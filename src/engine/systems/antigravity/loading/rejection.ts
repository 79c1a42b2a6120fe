import type { JsonNode } from '../../../text/json-document';
import { START, toSpan } from '../../../text/span';
import type { Rejection, RejectionKind } from '../model';

export function rejection(
  kind: RejectionKind,
  node: JsonNode | null,
  reason: string,
  cure: string,
  more: Partial<Rejection> = {},
): Rejection {
  const span = node ? toSpan(node) : START;
  return { kind, reason, suggestion: cure, isInferred: false, span, node, hook: null, ...more };
}
