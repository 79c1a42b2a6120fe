import { createNote, type Note } from '../../../model/trace';
import { formatList, quote } from '../../../text/format';
import { isJsonObject, type JsonObject } from '../../../text/json';
import type { Decision } from '../facts/replies';
import { effect, type Effect } from './effect';
import type { Reply } from './reply';

const PROMPTS =
  'It fails where nobody can answer (agy -p), and does nothing on a tool with no permission step.';
const ASKS = createNote(
  'info',
  'asks',
  `This prompts on every call that gets this answer. ${PROMPTS} Print nothing to stay neutral.`,
);
const DECISION_NOTES: Partial<Record<Decision, Note>> = {
  allow: createNote(
    'info',
    'allows',
    '"allow" is no objection, but the user\'s permissions still apply, and may prompt. Only "auto_approve" skips the default prompt.',
  ),
  ask: ASKS,
  force_ask: ASKS,
};

/** What a well-formed PreToolUse reply does. */
export function toolEffect(reply: Reply, args: JsonObject): Effect {
  const decision = (reply.decision || (reply.allowTool ? 'allow' : null)) as Decision | null;
  if (decision === null) return denialByDefault(reply);
  if (decision === 'deny')
    return denial('The decision "deny".', reply.reason || (reply.denyReason ?? ''));

  const overwrite = reply.overwrite ?? null;
  const rewritten = Object.keys(overwrite ?? {}).map(quote);
  const rewrite = rewritten.length ? `, and a rewrite of ${formatList(rewritten, 'and')}` : '';
  return effect(`The decision "${decision}"${rewrite}.`, {
    outcome: decision === 'allow' ? null : decision,
    reason: reply.reason ?? null,
    overwrite,
    notes: [DECISION_NOTES[decision], ...misuses(reply, args)].filter((found) => !!found),
  });
}

function denial(reading: string, reason: string, notes: Note[] = []): Effect {
  const told = [`tool call denied by pre-tool hook: ${reason}`];
  return effect(reading, { outcome: 'deny', reason, told, notes });
}

function denialByDefault({ allowTool, denyReason, overwrite, reason }: Reply): Effect {
  if (allowTool === false || denyReason) {
    return denial('A denial in the legacy form.', denyReason ?? '');
  }
  const cure = overwrite
    ? 'Add "decision":"allow" for the rewrite to apply.'
    : reason
      ? 'Add "decision":"deny" for the model to be told the reason, or print nothing to stay neutral.'
      : 'Print nothing to stay neutral.';
  return denial('An object with no decision, which is a denial.', '', [
    createNote('error', 'denies-by-default', `This denies the call, with an empty reason. ${cure}`),
  ]);
}

function* misuses({ overwrite, permissionOverrides }: Reply, args: JsonObject): Generator<Note> {
  if (isJsonObject(overwrite?.args) && !Object.hasOwn(args, 'args')) {
    yield createNote(
      'error',
      'overwrite-shape',
      'The keys of "overwrite" are merged into the arguments, so nothing that was meant is rewritten. Leave out "name" and "args", and give the arguments themselves: {"overwrite":{"CommandLine":"…"}}.',
    );
  }
  if (permissionOverrides?.length) {
    const text = '"permissionOverrides" is accepted, but granted nothing in any published test.';
    yield createNote('warning', 'no-effect', text);
  }
}
