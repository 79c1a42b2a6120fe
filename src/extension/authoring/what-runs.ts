import {
  formatPath,
  getSystemsInUse,
  planEvent,
  getToolChoices,
  type HandlerRef,
  type HookSet,
  type HookSystem,
} from '../../engine/index';
import { escapeLabel } from '../escape';
import type { Services } from '../services';
import { runWizard, createSeparator, type Prompter, type Choice } from '../wizard';
import { createToolItem } from './ask-handler';

const TITLE = 'What runs for this tool?';

interface Tool {
  system: HookSystem;
  name: string;
  aliases: readonly string[];
}

export function registerWhatRuns({ commands, store, editing }: Services): void {
  commands.register('hookbench.whatRuns', async () => {
    await store.refresh();
    const { set } = await store.getSnapshotWithPython();
    const chosen = await runWizard(TITLE, async (ask) => {
      const tool = await askForTool(ask, set);
      return ask.pick(
        `For ${tool.name}, in this order. Pick one to open it`,
        createStepChoices(tool, set),
      );
    });
    if (chosen)
      await editing.reveal(chosen.file.path, chosen.handler.commandSpan ?? chosen.handler.span);
  });
}

async function askForTool(ask: Prompter, set: HookSet): Promise<Tool> {
  const systems = getSystemsInUse(set).filter(({ events }) =>
    events.some(({ hasTool }) => hasTool),
  );
  const choices = systems.flatMap((system): Choice<Tool>[] => [
    ...(systems.length > 1 ? [createSeparator(system.title)] : []),
    ...getToolChoices(system.id, set.context).map((tool) => ({
      ...createToolItem(tool),
      value: { ...tool, system },
    })),
    {
      label: '$(edit) Another name…',
      description: 'Such as an MCP tool',
      alwaysShow: true,
      value: { system, name: '', aliases: [] },
    },
  ]);
  const tool = await ask.pick('The tool', choices);
  if (tool.name !== '') return tool;
  const name = await ask.text({
    prompt: "The tool's name.",
    placeholder: 'mcp_github_create_issue',
    validate: (text) => (text.trim() === '' ? 'Type a name.' : null),
  });
  return { ...tool, name: name.trim() };
}

/** A handler that matches only an alias of the tool is listed too, with a warning. */
function createStepChoices(
  { system, name, aliases }: Tool,
  set: HookSet,
): Choice<HandlerRef | null>[] {
  const choices = system.events
    .filter(({ hasTool }) => hasTool)
    .flatMap((event) => {
      const getOrder = (tool: string): HandlerRef[] => planEvent(set, system.id, event.name, tool);
      const order = getOrder(name);
      const seen = new Set(order.map(({ handler }) => handler));
      const missed = aliases.flatMap((alias) =>
        getOrder(alias)
          .filter(({ handler }) => !seen.has(handler) && seen.add(handler))
          .map((it) =>
            createChoice(it, '$(warning)', `doesn't run for ${name}, only for ${alias}`, set),
          ),
      );
      const steps = [
        ...order.map((it, index) => createChoice(it, `${index + 1}.`, null, set)),
        ...missed,
      ];
      return steps.length > 0 ? [createSeparator(event.name), ...steps] : [];
    });
  return choices.length > 0
    ? choices
    : [{ label: `No hook runs for ${escapeLabel(name)}`, value: null }];
}

function createChoice(
  value: HandlerRef,
  mark: string,
  warning: string | null,
  { context }: HookSet,
): Choice<HandlerRef> {
  const { file, hook, handler } = value;
  return {
    label: `${mark} ${escapeLabel(hook.name)}`,
    description: escapeLabel(warning ?? formatPath(file.path, context)),
    detail: escapeLabel(handler.label ?? handler.command),
    value,
  };
}
