import {
  summarizeEvent,
  formatCount,
  formatTime,
  type Context,
  type HookEvent,
  toOneLine,
  type SourcedEvent,
} from '../../engine/index';
import {
  PRE_TOOL_USE,
  type CallStatus,
  type Conversation,
  type TimelineItem,
  type TitledConversation,
} from '../../engine/systems/antigravity/index';

interface RowDisplay {
  /** Unique in the view, and the same across refreshes. */
  id: string;
  label: string;
  description: string[];
  tooltip: string[];
  /** A codicon's name, and a theme colour's id. */
  icon: { name: string; color?: string };
}

export type EventRow = RowDisplay & {
  kind: 'event';
  isCall: boolean;
  event: HookEvent;
  source: SourcedEvent;
  conversation: Conversation;
};
export type ConversationRow = RowDisplay & {
  kind: 'conversation';
  conversation: TitledConversation;
  isExpanded: boolean;
};

/** One line of the Events view, as plain data. Its `kind` is its `contextValue`. */
export type EventsRow =
  | EventRow
  | ConversationRow
  | (RowDisplay & { kind: 'prompt'; children: EventsRow[] })
  | (RowDisplay & { kind: 'others' | 'skipped' })
  | (RowDisplay & { kind: 'more'; list: string });

export const OTHERS = 'others';

const STATUSES: Record<CallStatus, { icon: RowDisplay['icon']; meaning: string }> = {
  denied: {
    icon: { name: 'circle-slash', color: 'errorForeground' },
    meaning: 'A hook denied this call.',
  },
  blocked: {
    icon: { name: 'error', color: 'errorForeground' },
    meaning: 'This call was blocked because a hook failed.',
  },
  refused: {
    icon: { name: 'person', color: 'list.warningForeground' },
    meaning: 'You or a permission rule refused this call.',
  },
  ran: { icon: { name: 'check', color: 'testing.iconPassed' }, meaning: 'This call ran.' },
  failed: {
    icon: { name: 'warning', color: 'list.warningForeground' },
    meaning: 'No hook stopped this call, but it ended with an error.',
  },
  unknown: {
    icon: { name: 'question', color: 'descriptionForeground' },
    meaning:
      'No result was found. The call may have been denied or refused, or may still be running.',
  },
};

/** `matches` is null without a filter. */
export function createConversationRow(
  conversation: TitledConversation,
  isExpanded: boolean,
  matches: number | null,
): ConversationRow {
  const { id, title, lastActiveMs, recordings, transcript } = conversation;
  const isRecorded = recordings.length > 0;
  const calls = recordings.filter(({ event }) => event === PRE_TOOL_USE).length;
  const size = isRecorded ? `${formatCount(calls, 'call')} recorded` : 'transcript';
  return {
    kind: 'conversation',
    id: `conversation ${id}`,
    label: title ?? `Conversation ${id.slice(0, 8)}`,
    description: [matches === null ? size : `${matches} found`, formatShortTime(lastActiveMs)],
    tooltip: [
      title ?? '',
      isRecorded
        ? `${formatCount(recordings.length, 'event')} recorded.${transcript ? ' Any others are rebuilt from its transcript.' : ''}`
        : 'Its events are rebuilt from its transcript.',
      `${formatTime(lastActiveMs)} · ${id}`,
    ],
    icon: { name: isRecorded ? 'comment-discussion' : 'history' },
    conversation,
    isExpanded,
  };
}

/** `isCut` means that the turn's older rows are on a later page. */
export function createPromptRow(
  id: string,
  prompt: string,
  children: EventsRow[],
  isCut: boolean,
): EventsRow {
  const calls = children.filter((row) => row.kind === 'event' && row.isCall).length;
  return {
    kind: 'prompt',
    id,
    label: toOneLine(prompt),
    description: calls === 0 ? [] : [isCut ? `${calls}+ calls` : formatCount(calls, 'call')],
    tooltip: [prompt],
    icon: { name: 'comment' },
    children,
  };
}

export function createEventRow(
  id: string,
  item: Exclude<TimelineItem, { kind: 'skipped' }>,
  conversation: Conversation,
  context: Context,
): EventRow {
  const { source } = item;
  const { event, at, rebuilt, incomplete } = source;
  const { tool, detail } = summarizeEvent(event, context);
  const row = { kind: 'event', id, event, source, conversation } as const;
  const provenance = [
    incomplete ? 'Incomplete: the transcript truncated its arguments.' : '',
    [event.name, tool, at && formatTime(at), rebuilt ? 'rebuilt from the transcript' : 'recorded']
      .filter(Boolean)
      .join(' · '),
  ];
  if (item.kind === 'event') {
    return {
      ...row,
      isCall: false,
      label: event.name,
      description: [detail || (tool ?? '')].filter(Boolean),
      tooltip: [detail, ...provenance],
      icon: { name: 'circle-small', color: 'descriptionForeground' },
    };
  }
  const { icon, meaning } = STATUSES[item.status];
  return {
    ...row,
    isCall: true,
    label: detail || tool || event.name,
    description: [item.status, detail && (tool ?? ''), incomplete ? 'incomplete' : ''].filter(
      Boolean,
    ),
    tooltip: [detail, meaning, item.message, ...provenance],
    icon,
  };
}

/** `isCut` means that more of them may match the filter. */
export function createOthersRow(count: number, isCut: boolean): EventsRow {
  const partial = count > 0 ? `${count}+ conversations` : 'expand to search';
  return {
    kind: OTHERS,
    id: OTHERS,
    label: 'Other workspaces',
    description: [isCut ? partial : formatCount(count, 'conversation')],
    tooltip: [],
    icon: { name: 'folder-library' },
  };
}

export function createSkippedRow(id: string, note: string): EventsRow {
  return {
    kind: 'skipped',
    id,
    label: 'Damaged record',
    description: [note],
    tooltip: [note],
    icon: { name: 'error', color: 'errorForeground' },
  };
}

export function createMoreRow(list: string): EventsRow {
  return {
    kind: 'more',
    id: `${list} more`,
    list,
    label: 'Show older',
    description: [],
    tooltip: [],
    icon: { name: 'ellipsis' },
  };
}

/** The time of day for today, and the date for any other day. */
export function formatShortTime(time: string | number): string {
  const [date = '', clock = ''] = formatTime(time).split(' ');
  return formatTime(Date.now()).startsWith(date) ? clock.slice(0, 5) : date;
}
