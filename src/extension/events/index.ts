import type { Services } from '../services';
import { TextTabs } from '../text-tabs';
import { registerConversationReplay } from './conversation-replay';
import { registerEventCommands, registerExport } from './event-commands';
import { EventsView } from './events-view';
import { registerFilter } from './filter-picker';
import { createRecentEventsSource } from './recent-events';
import { activateRecorder } from './recorder';
import { TEXT_SCHEME } from './summary-panel';

export function activateEvents(services: Services): Promise<void> {
  const view = new EventsView(services);
  const tabs = new TextTabs(TEXT_SCHEME);
  services.extension.subscriptions.push(view, tabs);
  services.replay.addSource(createRecentEventsSource(view.model));
  registerEventCommands(services, tabs);
  registerExport(services);
  registerFilter(services, view);
  registerConversationReplay(services, view.model, tabs);
  return activateRecorder(services, () => view.refresh());
}
