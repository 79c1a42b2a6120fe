import { findNodeAtLocation } from 'jsonc-parser';
import type { FileRule, Policy } from '../../../../../runtime/guard/model';
import type { Context } from '../../../../model/context';
import type { HandlerRef } from '../../../../model/hook';
import { getItems, type JsonNode } from '../../../../text/json-document';

/** What a check of a valid policy is given. */
export interface PolicyInput {
  policy: Policy;
  text: string;
  root: JsonNode;
  /** The handlers that pass it to the guard. */
  readers: readonly HandlerRef[];
  context: Context;
}

export const RULE_LISTS = ['commands', 'files'] as const;
export type RuleList = (typeof RULE_LISTS)[number];

export interface LocatedRule {
  rule: FileRule;
  node: JsonNode;
  matchNode: JsonNode;
}

export function getListItems(root: JsonNode, key: keyof Policy): JsonNode[] {
  return getItems(findNodeAtLocation(root, [key]) ?? null);
}

export function locateRules({ policy, root }: PolicyInput, list: RuleList): LocatedRule[] {
  return getListItems(root, list).map((node, at) => ({
    rule: policy[list][at] as FileRule,
    node,
    matchNode: findNodeAtLocation(node, ['match']) ?? node,
  }));
}
