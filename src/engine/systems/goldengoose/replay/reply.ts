import { isUtf8 } from 'node:buffer';
import { isAbsolute } from 'node:path';
import * as z from 'zod';
// Through `z.core`, the bundle would get all of zod's 60 languages.
import { toDotPath } from 'zod/v4/core';
import { createNote, type Note } from '../../../model/trace';
import { describeError } from '../../../text/errors';
import { formatList, quote } from '../../../text/format';
import { INFERRED, PRE_ADD_EVENT, REPLY_LIMITS, type EventFact } from '../facts';

// The whole reply format is inferred. zod is slow to load, so system.ts imports replay on demand.

const text = z
  .string()
  .refine((value) => value.trim() !== '', 'it is blank')
  .refine(
    (value) => Buffer.byteLength(value) <= REPLY_LIMITS.textBytes,
    `it is over ${REPLY_LIMITS.textBytes / 1024} KiB`,
  );

const targets = z
  .array(z.strictObject({ agent_id: z.string().regex(/\S/, 'it is blank'), text }))
  .max(REPLY_LIMITS.targets)
  .refine(
    (all) => new Set(all.map((it) => it.agent_id)).size === all.length,
    'it names an agent twice',
  );

const reply = z.strictObject({
  inject: z
    .strictObject({ caller: z.strictObject({ text }).nullish(), targets: targets.optional() })
    .nullish(),
  [PRE_ADD_EVENT]: z
    .strictObject({
      spawn_template_mutation: z
        .strictObject({ cwd: z.string().refine(isAbsolute, 'it is not an absolute path') })
        .nullish(),
      onboarding_context_append_text: text.nullish(),
    })
    .nullish(),
});

export type Reply = z.infer<typeof reply>;

/** The reply, or a note that says why it is invalid. */
export function parseReply(stdout: Buffer, event: EventFact): Reply | Note {
  if (stdout.length > REPLY_LIMITS.bytes) {
    return reject(
      `stdout is over ${REPLY_LIMITS.bytes / 1024} KiB. Print less, and send logs to stderr.`,
    );
  }
  if (!isUtf8(stdout)) return reject('stdout is not valid UTF-8.');
  const printed = stdout.toString();
  if (printed.trim() === '') return reject('stdout is empty. Print {} to change nothing.');
  let value: unknown;
  try {
    value = JSON.parse(printed);
  } catch (error) {
    return reject(`stdout is not one JSON object (${describeError(error)}). Send logs to stderr.`);
  }
  const { data, error } = reply.safeParse(value);
  if (error) return reject(error.issues.slice(0, 3).map(describeIssue).join(' '));
  return data[PRE_ADD_EVENT] && !event.configuresNewMember
    ? reject(`Only a ${PRE_ADD_EVENT} hook may reply with "${PRE_ADD_EVENT}".`)
    : data;
}

function reject(message: string): Note {
  return createNote('error', 'bad-reply', `${message} ${INFERRED}`);
}

function describeIssue(issue: z.core.$ZodIssue): string {
  const field = issue.path.length > 0 ? toDotPath(issue.path) : 'The reply';
  if (issue.code !== 'unrecognized_keys') return `${field} is invalid: ${issue.message}.`;
  const isMeantToBlock = issue.keys.some((key) => /^(?:decision|deny|allow|block)$/.test(key));
  const suggestion = isMeantToBlock
    ? ` A reply can't block anything. To stop a teammate from being added, make a ${PRE_ADD_EVENT} hook exit with a status other than 0.`
    : '';
  return `${field} has the unknown key ${formatList(issue.keys.map(quote), 'and')}.${suggestion}`;
}
