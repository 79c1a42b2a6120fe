import { withProvenance } from '../../engine/systems/antigravity/index';
import type { Services } from '../services';
import type { TextTabs } from '../text-tabs';
import type { EventRow } from './rows';

export const OPEN_EVENT = 'hookbench.openEvent';

export function registerEventCommands({ commands, replay }: Services, tabs: TextTabs): void {
  commands.register(OPEN_EVENT, ({ id, event, past }: EventRow) => {
    const name = `${event.name}${past.rebuilt ? ' (rebuilt)' : ''}.json`;
    return tabs.show(name, JSON.stringify(event.payload, null, 2), { preserveFocus: true }, id);
  });
  commands.register('hookbench.replayPastEvent', async ({ event, past }: EventRow) => {
    const trace = await replay.run(event);
    if (trace && past.rebuilt) await replay.show(withProvenance(trace, past));
  });
  commands.register('hookbench.editPastEvent', ({ event }: EventRow) => replay.edit(event));
}
