// The building blocks of replies. Which of them each event accepts is in events.ts.
import type { Fact } from './fact';

/** A field of a reply. Antigravity reads replies as protobuf messages, so the types are strict. */
export type ReplyField = Pick<Fact, 'since'> &
  (
    | { type: 'boolean' | 'object' | 'any' }
    | { type: 'string'; values?: readonly string[] }
    | { type: 'list'; of: ReplyField }
    | { type: 'message'; fields: ReplyShape; oneOf?: readonly string[] }
  );
export type ReplyShape = Record<string, ReplyField>;

export const STRING: ReplyField = { type: 'string' };

/** From the strictest down. `deny` ends the chain; the order of the others is inferred. */
export const DECISIONS = [
  'deny',
  'deny_unless_prior_grant',
  'force_ask',
  'ask',
  'auto_approve',
  'allow',
] as const;
export type Decision = (typeof DECISIONS)[number];

const DOCUMENTED_STEPS: ReplyShape = {
  userMessage: STRING,
  ephemeralMessage: STRING,
  systemMessage: {
    type: 'message',
    fields: {
      systemMessage: STRING,
      metadata: { type: 'object' },
      renderInfo: { type: 'any' },
      media: { type: 'any' },
    },
  },
  errorMessage: {
    type: 'message',
    fields: { userMessage: STRING, modelMessage: STRING },
    since: '1.4.11',
  },
  toolCall: { type: 'object' },
};

/** These are in the reply schema of the SDK's harness. That a hook can use them is inferred. */
export const UNDOCUMENTED_STEPS: ReplyShape = {
  hookUserMessage: { type: 'message', fields: { content: STRING, media: { type: 'any' } } },
  hookEphemeralMessage: {
    type: 'message',
    fields: { content: STRING, media: { type: 'any' }, metadata: { type: 'object' } },
  },
  checkpoint: { type: 'message', fields: { sessionSummary: STRING } },
};

/** Undocumented too. They may stand beside any step. */
export const STEP_OPTIONS: ReplyShape = { modelApiContentId: STRING };

const STEPS = { ...DOCUMENTED_STEPS, ...UNDOCUMENTED_STEPS };

export const INJECT_STEPS: ReplyField = {
  type: 'list',
  of: { type: 'message', fields: { ...STEPS, ...STEP_OPTIONS }, oneOf: Object.keys(STEPS) },
};
