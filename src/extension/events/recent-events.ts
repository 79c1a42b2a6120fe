import { PRE_TOOL_USE, readNewestEvents } from '../../engine/systems/antigravity/index';
import { summarizeEvent } from '../../engine/index';
import { escapeLabel } from '../escape';
import type { PayloadChoice, PayloadSource } from '../replay/pick-event';
import type { EventsModel } from './events-model';
import { formatShortTime } from './rows';

const MAX_CALLS = 6;
/** The picker waits for these, so only the newest conversations are looked at. */
const MAX_CONVERSATIONS = 20;
const MAX_EVENTS = 60;

/** The newest recorded events of this workspace, for the top of the "Replay event" picker. */
export function createRecentEventsSource(model: EventsModel): PayloadSource {
  return { title: 'Recent events', getChoices: () => getRecentChoices(model) };
}

async function getRecentChoices({ catalog, getContext }: EventsModel): Promise<PayloadChoice[]> {
  const context = getContext();
  const recorded = (await catalog.list()).filter(({ recordings }) => recordings.length > 0);
  const titled = await Promise.all(
    recorded.slice(0, MAX_CONVERSATIONS).map((each) => catalog.addTitle(each)),
  );
  const choices = new Map<string, PayloadChoice>();
  for (const conversation of titled.filter(({ isInWorkspace }) => isInWorkspace)) {
    for (const { event, at } of await readNewestEvents(conversation, context, MAX_EVENTS)) {
      const { tool, detail } = summarizeEvent(event, context);
      // Each distinct tool call is listed, but only the newest of any other event.
      const key = event.name === PRE_TOOL_USE ? `${tool} ${detail}` : event.name;
      const description = escapeLabel(
        [detail, tool, at && formatShortTime(at)].filter(Boolean).join(' · '),
      );
      if (!choices.has(key))
        choices.set(key, { label: `$(history) ${event.name}`, description, event });
    }
    if (choices.size >= MAX_CALLS) break;
  }
  const isCall = ({ event }: PayloadChoice): boolean => event.name === PRE_TOOL_USE;
  const all = [...choices.values()];
  return [...all.filter(isCall).slice(0, MAX_CALLS), ...all.filter((choice) => !isCall(choice))];
}
