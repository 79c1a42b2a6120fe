// The inputs of Antigravity's rules, and helpers for writing a rule's example.
import type { Rule } from '../../../check/rules/rule';
import type { Context } from '../../../model/context';
import type { JsonNode } from '../../../text/json-document';
import type { Layout } from '../../../text/json-edits';
import type { AgyFile, AgyHandler, EventEntry, HookEntry } from '../model';
import type { ParsedMatcher } from './matchers/parsed-matcher';

/** The input of a rule that checks a whole file. */
export interface FileRuleInput {
  context: Context;
  file: AgyFile;
  /** The Antigravity files that apply to the workspace: the same array for each of them. */
  allFiles: readonly AgyFile[];
  layout: Layout;
}

/** The input of a rule that checks one hook. */
export interface HookRuleInput extends FileRuleInput {
  entry: HookEntry;
  /** The handlers of all the hook's events. */
  handlers: readonly AgyHandler[];
  matchers: readonly ParsedMatcher[];
}

export type FileRule = Rule<FileRuleInput>;
export type HookRule = Rule<HookRuleInput>;

/** One JSON object within a hook: the hook itself, a group or a handler. */
export interface HookObject {
  level: 'hook' | 'group' | 'handler';
  node: JsonNode;
  event: EventEntry | null;
  /** The group that holds a handler. */
  group: JsonNode | null;
}

/**
 * The objects of a hook that Antigravity decodes. It skips a handler with no command and a handler
 * in a group's position, which have rules of their own.
 */
export function getHookObjects({ property, events }: HookEntry): HookObject[] {
  const objects: HookObject[] = [
    { level: 'hook', node: property.value ?? property.node, event: null, group: null },
  ];
  for (const event of events) {
    for (const { node, directCommand, handlers } of event.groups) {
      if (directCommand === null || handlers.length > 0)
        objects.push({ level: 'group', node, event, group: null });
    }
    for (const { node, command } of event.handlers) {
      const group = event.fact.hasTool ? (node.parent?.parent?.parent ?? null) : null;
      if (command !== '') objects.push({ level: 'handler', node, event, group });
    }
  }
  return objects;
}

/** A rule example in which the workspace's hook file has this content. */
export function createExample(content: string | object): {
  files: Record<string, string | object>;
} {
  return { files: { '.agents/hooks.json': content } };
}

export function createMatcherExample(matcher: string): ReturnType<typeof createExample> {
  return createExample({ guard: { PreToolUse: [{ matcher, hooks: [{ command: 'true' }] }] } });
}
