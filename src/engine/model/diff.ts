// What a hook system provides for comparing the hooks of two revisions.
import type { Context } from './context';
import type { HandlerRef } from './hook';
import type { HookEvent, Outcome } from './trace';

export interface RuleCall {
  event: HookEvent;
  /** Whether it may be sent to hooks. Any other is only judged by the policy. */
  isInert: boolean;
}

/** A rule that is in force. */
export interface PolicyRule {
  /** What the user knows it by: a preset's id, or the pattern that they wrote. */
  name: string;
  /** Differs whenever the rule does. */
  definition: string;
  /** Whether it comes with the handler, and can only be turned off. */
  isPreset: boolean;
  examples: RuleCall[];
}

/** The rules of a handler that keeps them as data. */
export interface HandlerPolicy {
  path: string;
  /** Null if the policy is broken. */
  rules: PolicyRule[] | null;
  /** Whether the handler runs the same code as `judge`, and nothing else. */
  isExact: boolean;
  /** What the policy says of a call. It starts no process. */
  judge(event: HookEvent): Outcome;
}

export interface DiffSupport {
  /** Everyday and harmful-looking tool calls, all inert. */
  createCalls(context: Context): HookEvent[];
  /** The word that comes before a call's main argument, such as "write". A command has none. */
  getVerb(tool: string): string;
  /** Its examples are calls in the workspace of `target`. */
  readPolicy(ref: HandlerRef, context: Context, target: Context): HandlerPolicy | null;
}
