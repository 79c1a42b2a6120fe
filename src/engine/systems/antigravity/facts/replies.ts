// The building blocks of replies. Which of them each event accepts is in events.ts.
import type { Fact } from './fact';

/** A field of a reply. Antigravity reads replies as protobuf messages, so the types are strict. */
export type ReplyField = Pick<Fact, 'since'> &
  (
    | { type: 'boolean' | 'object' | 'any' }
    | { type: 'string'; values?: readonly string[] }
    | { type: 'list'; of: ReplyField }
    | { type: 'message'; fields: ReplyShape; exactlyOne?: true }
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

const INJECTED_STEP: ReplyShape = {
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

export const INJECT_STEPS: ReplyField = {
  type: 'list',
  of: { type: 'message', fields: INJECTED_STEP, exactlyOne: true },
};
