// The commands on a row of the Events view: open, replay, edit, copy and save.
import { join } from 'node:path';
import * as vscode from 'vscode';
import {
  formatCount,
  identifyEvents,
  isNote,
  isSameEvent,
  redactSecrets,
  type Context,
  type HookEvent,
  type JsonObject,
  type Note,
} from '../../engine/index';
import {
  describeOrigin,
  findOrigin,
  getSourceNotes,
  moveToWorkspace,
  readConversationEvents,
} from '../../engine/systems/antigravity/index';
import type { Services } from '../services';
import type { TextTabs } from '../text-tabs';
import type { ConversationRow, EventRow } from './rows';

export const OPEN_EVENT = 'hookbench.openEvent';

export function registerEventCommands({ commands, replay, store }: Services, tabs: TextTabs): void {
  commands.register(OPEN_EVENT, ({ id, event, source }: EventRow) => {
    const name = `${event.name}${source.rebuilt ? ' (rebuilt)' : ''}.json`;
    return tabs.show(name, JSON.stringify(event.payload, null, 2), { preserveFocus: true }, id);
  });
  commands.register('hookbench.replayPastEvent', async (row: EventRow) => {
    const { event, notes } = await prepareForReplay(row, store.getContext());
    await replay.run(event, {}, notes);
  });
  commands.register('hookbench.editPastEvent', async (row: EventRow) => {
    const { event, notes } = await prepareForReplay(row, store.getContext());
    await replay.edit(event, notes);
  });
}

/** The event as its conversation's replay sends it, with notes on where it comes from. */
async function prepareForReplay(
  { event, source, conversation }: EventRow,
  context: Context,
): Promise<{ event: HookEvent; notes: Note[] }> {
  const origin = await findOrigin(conversation, context);
  const notes = getSourceNotes(source);
  if (!origin) return { event, notes };
  return {
    event: moveToWorkspace(event, origin, context),
    notes: [describeOrigin(origin, true), ...notes],
  };
}

type ExportableRow = EventRow | ConversationRow;

const MESSAGE_MS = 5000;

export function registerExport({ commands, store }: Services): void {
  for (const [suffix, keepsSecrets] of [
    ['', false],
    ['WithSecrets', true],
  ] as const) {
    const getText = (row: ExportableRow): Promise<string> =>
      formatExport(row, store.getContext(), keepsSecrets);
    const showStatus = (done: string): void => {
      const secrets = keepsSecrets ? 'with its secrets' : 'with recognised secrets redacted';
      vscode.window.setStatusBarMessage(`${done}, ${secrets}`, MESSAGE_MS);
    };
    commands.register(`hookbench.copyEvent${suffix}`, async (row: ExportableRow) => {
      await vscode.env.clipboard.writeText(await getText(row));
      showStatus('Copied');
    });
    commands.register(`hookbench.saveEvent${suffix}`, async (row: ExportableRow) => {
      const name = row.kind === 'event' ? `${row.event.name}.json` : 'conversation.jsonl';
      const { workspaces, home } = store.getContext();
      const defaultUri = vscode.Uri.file(join(workspaces[0] ?? home, name));
      const target = await vscode.window.showSaveDialog({ defaultUri });
      if (!target) return;
      await vscode.workspace.fs.writeFile(target, Buffer.from(await getText(row)));
      showStatus('Saved');
    });
  }
}

/** One event as its payload, or a conversation as JSON Lines. Both can be replayed as they are. */
async function formatExport(
  row: ExportableRow,
  context: Context,
  keepsSecrets: boolean,
): Promise<string> {
  const records: JsonObject[] = [];
  if (row.kind === 'event') records.push(toLogRecord(row.event));
  else {
    let skipped = 0;
    for await (const source of readConversationEvents(row.conversation, context)) {
      if (!isNote(source)) records.push(toLogRecord(source.event));
      else skipped++;
    }
    if (skipped > 0) {
      const message = `The export leaves out ${formatCount(skipped, 'damaged record')}. The Events view marks each one.`;
      void vscode.window.showWarningMessage(message);
    }
  }
  const indent = row.kind === 'event' ? 2 : 0;
  const exported = keepsSecrets ? records : await redactSecrets(records);
  return exported.map((record) => `${JSON.stringify(record, null, indent)}\n`).join('');
}

/** A payload whose event can't be told from its content is wrapped as `{ event, payload }`. */
function toLogRecord(event: HookEvent): JsonObject {
  const { name, payload } = event;
  const [only, other] = identifyEvents(payload);
  return only && !other && isSameEvent(only, event) ? payload : { event: name, payload };
}
