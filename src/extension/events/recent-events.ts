import { summarizeEvent, type SourcedEvent, type Skipped } from '../../engine/index';
import { PRE_TOOL_USE, readNewestEvents } from '../../engine/systems/antigravity/index';
import { plainLabel } from '../plain-text';
import type { PayloadChoice, PayloadSource } from '../replay/pick-event';
import type { EventsModel } from './events-model';
import { formatShortTime } from './rows';

const CHOICES = 6;
/** The picker waits for these, so only the newest conversations are looked at. */
const CONVERSATIONS = 20;
const EVENTS = 60;

/** The newest recorded events of this workspace, for the top of the "Replay event" picker. */
export function createRecentEventsSource(model: EventsModel): PayloadSource {
  return { title: 'Recent events', choices: () => getRecentChoices(model) };
}

async function getRecentChoices({
  catalog,
  context: getContext,
}: EventsModel): Promise<PayloadChoice[]> {
  const context = getContext();
  const recorded = (await catalog.list()).filter(({ recordings }) => recordings.length > 0);
  const titled = await Promise.all(
    recorded.slice(0, CONVERSATIONS).map((each) => catalog.addTitle(each)),
  );
  const choices = new Map<string, PayloadChoice>();
  const isEvent = ({ kind }: SourcedEvent | Skipped): boolean => kind === 'event';
  for (const conversation of titled.filter(({ isInWorkspace }) => isInWorkspace)) {
    for (const { past } of await readNewestEvents(conversation, context, EVENTS, isEvent)) {
      if (past.kind !== 'event') continue;
      const { event, at } = past;
      const { tool, detail } = summarizeEvent(event, context);
      // Each call is worth a line. Of every other event, the newest will do.
      const key = event.name === PRE_TOOL_USE ? `${tool} ${detail}` : event.name;
      const description = plainLabel(
        [detail, tool, at && formatShortTime(at)].filter(Boolean).join(' · '),
      );
      if (!choices.has(key))
        choices.set(key, { label: `$(history) ${event.name}`, description, event });
    }
    if (choices.size >= CHOICES) break;
  }
  const isCall = ({ event }: PayloadChoice): boolean => event.name === PRE_TOOL_USE;
  const all = [...choices.values()];
  return [...all.filter(isCall).slice(0, CHOICES), ...all.filter((choice) => !isCall(choice))];
}
