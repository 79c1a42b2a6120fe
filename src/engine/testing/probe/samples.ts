import type { HandlerRef, HookSet } from '../../model/hook';
import type { ToolInfo } from '../../model/system';
import { planEvent } from '../../replay/session';
import { getSystem } from '../../systems/registry';

/** A matcher that selects more tools than this gets a cross-section of them. */
const MOST_TOOLS = 12;
const MOST_OPEN_NAMES = 3;

/** The tools to probe a handler with: `[null]` where the event has none. */
export function toolsToProbe(
  { file, hook, handler }: HandlerRef,
  set: HookSet,
): (ToolInfo | null)[] {
  const system = getSystem(file.system);
  if (!system.events.find(({ name }) => name === handler.event)?.hasTool) return [null];
  const alone = { ...set, files: [{ ...file, hooks: [{ ...hook, handlers: [handler] }] }] };
  const isSelected = ({ name }: ToolInfo): boolean =>
    planEvent(alone, system.id, handler.event, name).length > 0;

  const known = system.getTools(set.context).filter(isSelected);
  if (known.length > MOST_TOOLS) return crossSection(known);
  const open = system.probeSupport?.openToolNames?.(handler.matcher ?? '') ?? [];
  return [...known, ...open.map(unknownTool).filter(isSelected).slice(0, MOST_OPEN_NAMES)];
}

/** The usual tool, each that has had several names, and one more. */
function crossSection(tools: ToolInfo[]): ToolInfo[] {
  const described = tools.filter(({ args }) => args !== null);
  const plain = (described.length > 0 ? described : tools).filter(({ aliases }) => !aliases.length);
  return tools.filter((tool) => tool.aliases.length > 0 || plain.slice(0, 2).includes(tool));
}

function unknownTool(name: string): ToolInfo {
  return { name, summary: '', args: null, aliases: [], isCurrent: true };
}
