import type { Rule } from '../../../check/rules/rule';
import type { Context } from '../../../model/context';
import type { JsonNode } from '../../../text/json-document';
import type { Layout } from '../../../text/json-edits';
import type { AgyFile, AgyHandler, EventEntry, HookEntry } from '../model';
import type { Pattern } from './matchers/pattern';

/** What a rule about a whole file looks at. */
export interface FileSubject {
  context: Context;
  file: AgyFile;
  /** The other Antigravity files that apply beside it. */
  neighbours: readonly AgyFile[];
  layout: Layout;
}

/** What a rule about one hook looks at. */
export interface HookSubject extends FileSubject {
  entry: HookEntry;
  /** Of all its events. */
  handlers: readonly AgyHandler[];
  patterns: readonly Pattern[];
}

export type FileRule = Rule<FileSubject>;
export type HookRule = Rule<HookSubject>;

export interface Part {
  level: 'hook' | 'group' | 'handler';
  node: JsonNode;
  event: EventEntry | null;
  /** The group that holds a handler. */
  group: JsonNode | null;
}

/** The objects of a hook that Antigravity decodes. Those that are wrong as a whole are left out. */
export function partsOf({ property, events }: HookEntry): Part[] {
  const parts: Part[] = [
    { level: 'hook', node: property.value ?? property.node, event: null, group: null },
  ];
  for (const event of events) {
    for (const { node, strayCommand, handlers } of event.groups) {
      if (strayCommand === null || handlers.length > 0)
        parts.push({ level: 'group', node, event, group: null });
    }
    for (const { node, command } of event.handlers) {
      const group = event.fact.hasTool ? (node.parent?.parent?.parent ?? null) : null;
      if (command !== '') parts.push({ level: 'handler', node, event, group });
    }
  }
  return parts;
}

/** An example of the workspace's hook file. */
export function inWorkspace(content: string | object): { files: Record<string, string | object> } {
  return { files: { '.agents/hooks.json': content } };
}

export function withMatcher(matcher: string): ReturnType<typeof inWorkspace> {
  return inWorkspace({ guard: { PreToolUse: [{ matcher, hooks: [{ command: 'true' }] }] } });
}
