import * as vscode from 'vscode';
import type { Context } from '../../engine/index';
import { antigravity, type EventFilter } from '../../engine/systems/antigravity/index';
import { escapeLabel } from '../escape';
import type { Services } from '../services';
import { createSeparator } from '../wizard';
import type { EventsView } from './events-view';

type Choice = vscode.QuickPickItem & { change?: EventFilter };

export function registerFilter({ commands, store }: Services, view: EventsView): void {
  commands.register('hookbench.filterEvents', async () => {
    const change = await askForChange(view.model.filter, store.getContext());
    if (change) await view.setFilter({ ...view.model.filter, ...change });
  });
  commands.register('hookbench.clearEventFilter', () => view.setFilter({}));
}

/** One picker sets the event, the tool or the text. Choosing an active value again removes it. */
function askForChange(filter: EventFilter, context: Context): Promise<EventFilter | undefined> {
  const createChoice = (part: keyof EventFilter, value: string): Choice =>
    filter[part] === value
      ? {
          label: `$(check) ${escapeLabel(value)}`,
          description: 'choose to remove',
          change: { [part]: undefined },
        }
      : { label: escapeLabel(value), change: { [part]: value } };
  const tools = new Set([
    ...(filter.tool ? [filter.tool] : []),
    ...antigravity.getTools(context).map(({ name }) => name),
  ]);
  const fixed = [
    ...(filter.text ? [createSeparator('Text'), createChoice('text', filter.text)] : []),
    createSeparator('Event'),
    ...antigravity.events.map(({ name }) => createChoice('event', name)),
    createSeparator('Tool'),
    ...[...tools].map((name) => createChoice('tool', name)),
  ];
  const getTypedChoices = (value: string): Choice[] => [
    // The picker sorts by how well a label matches, so the text itself keeps this choice first.
    {
      label: escapeLabel(value),
      description: 'find in prompts and calls',
      iconPath: new vscode.ThemeIcon('search'),
      alwaysShow: true,
      change: { text: value },
    },
    // Any name may be a tool, since every MCP server adds its own.
    ...(/^[\w-]+$/.test(value) && !tools.has(value)
      ? [
          {
            label: '$(tools) Calls of this tool',
            description: value,
            alwaysShow: true,
            change: { tool: value },
          },
        ]
      : []),
  ];

  const picker = vscode.window.createQuickPick<Choice>();
  picker.title = 'Filter events';
  picker.placeholder = 'Type part of a command, path or prompt, or choose an event or a tool';
  picker.items = fixed;
  picker.onDidChangeValue(
    (value) => (picker.items = value.trim() ? [...getTypedChoices(value.trim()), ...fixed] : fixed),
  );
  return new Promise<EventFilter | undefined>((resolve) => {
    picker.onDidAccept(() => resolve(picker.selectedItems[0]?.change));
    picker.onDidHide(() => resolve(undefined));
    picker.show();
  }).finally(() => picker.dispose());
}
