// Changes to one hook file, and what a hook system implements to support them.
import type { JsonObject } from '../text/json';
import type { TextEdit } from '../text/span';
import type { Context } from './context';
import type { ConfigLocation, Plugin } from './hook';
import type { EditText } from './workspace-edit';

export interface HandlerDefinition {
  event: string;
  matcher: string | null;
  command: string;
  /** Null means the system's default. */
  timeoutMs: number | null;
}

/** Identifies a hook within its file. */
export interface HookKey {
  hook: string;
  /** Tells hooks apart in a format that allows one name under several events. */
  event?: string | undefined;
}

/** A change to one hook file, independent of the file's format. */
export type HookEdit = HookKey &
  (
    | { kind: 'set-enabled'; enabled: boolean }
    /** Creates the hook if the file has none of that name. */
    | { kind: 'add-handler'; definition: HandlerDefinition }
    | {
        kind: 'change-handler';
        handlerId: string;
        changes: Partial<Omit<HandlerDefinition, 'event'>>;
      }
    | { kind: 'remove-handler'; handlerId: string }
    | { kind: 'move-handler'; handlerId: string; direction: 'up' | 'down' }
    | { kind: 'rename'; to: string }
    | { kind: 'duplicate'; as: string }
    | { kind: 'remove' }
  );

/** The event-specific parts of a new script. */
export interface ScriptTemplate {
  /** The reply that lets the agent continue unchanged. Null means that the script prints nothing. */
  neutral: JsonObject | null;
  /** Null for an event where no reply has an effect. */
  example: {
    /** What the example reply does, worded to follow "To" in the script's comment. */
    purpose: string;
    /** The example replies only if this field's JSON contains the text, or equals the number. */
    when?: { field: string[]; is: string | number };
    reply: JsonObject;
  } | null;
}

/** How a hook system edits its files. Edits are returned, and nothing is written. */
export interface HookEditing {
  /** The kinds of edit that the system's file format supports. */
  kinds: readonly HookEdit['kind'][];
  /** Whether a handler moves among all those of its event in the file, not just its own hook's. */
  movesAcrossHooks?: boolean;
  /** The text of a new file with no hooks. */
  emptyText: string;
  /** Where a new hook can go: for each scope, the file in use, or else the one to create. */
  getDestinations(context: Context): ConfigLocation[];
  /** `text` is valid JSON. Throws an InputError if the system would reject the result. */
  edit(text: string, edit: HookEdit): TextEdit[];
  /** Copies a hook, with all its keys, from another file's text into `text` under the name `as`. */
  paste(text: string, from: HookKey & { text: string }, as: string): TextEdit[];
  /** Whether a hook's entry has no key but `enabled`, so that removing it loses nothing. */
  hasOnlyEnabledFlag?(text: string, hook: string): boolean;
  togglePlugin?(plugin: Plugin, enabled: boolean, context: Context): EditText;
  /** A sentence for the user on what decides the order of an event's hooks. */
  describeOrder(context: Context): string;
  getScriptTemplate(event: string): ScriptTemplate;
}
