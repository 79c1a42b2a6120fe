import type { Services } from '../services';
import { TextTabs } from '../text-tabs';
import { registerConversationReplay } from './conversation-replay';
import { registerEventCommands } from './event-commands';
import { EventsView } from './events-view';
import { registerExport } from './export';
import { registerFilter } from './filter';
import { recentEvents } from './recent-events';
import { activateRecorder } from './recorder';
import { TEXT_SCHEME } from './summary-panel';

export function activateEvents(services: Services): Promise<void> {
  const view = new EventsView(services);
  const tabs = new TextTabs(TEXT_SCHEME);
  services.extension.subscriptions.push(view, tabs);
  services.replay.addSource(recentEvents(view.model));
  registerEventCommands(services, tabs);
  registerExport(services);
  registerFilter(services, view);
  registerConversationReplay(services, view.model, tabs);
  return activateRecorder(services, () => view.refresh());
}
