// Collects the tool calls of the user's latest conversations in this workspace.
import type { Context } from '../../../../model/context';
import { isNote } from '../../../../model/event';
import type { Unchecked } from '../../../../model/unchecked';
import type { PastCall } from '../../../../testing/diff/model';
import { formatCount } from '../../../../text/format';
import { stringifySorted } from '../../../../text/json';
import { getToolCall } from '../../payloads';
import { ConversationCatalog } from './catalog';
import { openConversation, PRE_TOOL_USE } from './events';

/** The model's own captions for a call, which differ each time that it makes the same one. */
const CAPTION = /^tool(Action|Summary)$/;

export async function readPastCalls(
  count: number,
  context: Context,
  signal?: AbortSignal,
): Promise<{ calls: PastCall[]; unchecked: Unchecked[] }> {
  const catalog = new ConversationCatalog(context);
  const calls = new Map<string, { event: PastCall['event']; conversations: string[] }>();
  let [found, unread, shortened] = [0, 0, 0];
  for (const conversation of await catalog.list()) {
    if (found === count) break;
    signal?.throwIfAborted();
    if (!(await catalog.addTitle(conversation)).isInWorkspace) continue;
    found++;
    for await (const item of (await openConversation(conversation, context)).items) {
      if (isNote(item)) unread += Number(item.level !== 'info');
      if (isNote(item) || item.event.name !== PRE_TOOL_USE) continue;
      const { name = '', args = {} } = getToolCall(item.event.payload) ?? {};
      const kept = Object.fromEntries(Object.entries(args).filter(([key]) => !CAPTION.test(key)));
      const key = `${name} ${stringifySorted(kept)}`;
      if (item.incomplete && !calls.has(key)) shortened++;
      const call = calls.get(key) ?? { event: item.event, conversations: [] };
      if (!call.conversations.includes(conversation.id)) call.conversations.push(conversation.id);
      calls.set(key, call);
    }
  }
  const path = context.workspaces[0] ?? context.home;
  const unchecked: Unchecked[] = [];
  const add = (level: Unchecked['level'], reason: string): void =>
    void unchecked.push({ path, level, reason });
  if (found === 0) add('warning', 'No conversation in it was found, so no real call was sent.');
  else if (found < count) add('info', `It has only ${formatCount(found, 'conversation')}.`);
  if (unread > 0)
    add('warning', `${formatCount(unread, 'record')} of its conversations can't be read.`);
  if (shortened > 0)
    add(
      'info',
      `${formatCount(shortened, 'real call')} went to the hooks as a transcript shortened them.`,
    );
  return { calls: [...calls.values()], unchecked };
}
