import { describeDroppedFile } from '../../../../check/rules/load-errors';
import type { Finding, Fix, RuleInfo } from '../../../../model/finding';
import type { JsonNode } from '../../../../text/json-document';
import type { FileRule, FileRuleInput } from '../rule';

/** `node` is the key or value at which the load error starts, if there is one. */
type GetFixes = (error: Finding & { node: JsonNode | null }) => Fix[];

/** A rule that reports the file's load errors of its name, with their consequence and fixes. */
export function createLoadRule(
  info: RuleInfo,
  createFixer: (input: FileRuleInput) => GetFixes,
): FileRule {
  return {
    ...info,
    *check(input) {
      const { loadErrors, entries, document } = input.file;
      const errors = loadErrors.filter(({ rule }) => rule === info.name);
      if (errors.length === 0) return;
      const getFixes = createFixer(input);
      const nodes = indexByOffset(document.root);
      for (const error of errors) {
        yield {
          ...error,
          message: `${error.message} Antigravity ${describeDroppedFile(entries.length)}`,
          fixes: getFixes({ ...error, node: nodes.get(error.span.offset) ?? null }),
        };
      }
    },
  };
}

/** A property and its key start at the same offset. The index holds the key. */
function indexByOffset(
  node: JsonNode | null,
  index = new Map<number, JsonNode>(),
): Map<number, JsonNode> {
  if (node) index.set(node.offset, node);
  for (const child of node?.children ?? []) indexByOffset(child, index);
  return index;
}
