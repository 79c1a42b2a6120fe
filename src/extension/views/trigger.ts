// Says when a handler runs, in few enough words for the side bar's default width.
import { getSystem, type Context, type Handler } from '../../engine/index';

const TOOL_NAMES = /^[\w-]+(\|[\w-]+)+$/;

/** As in "before run_command". */
export function describeTrigger(
  { event, matcher }: Handler,
  system: string,
  context: Context,
): string {
  const info = getSystem(system).events.find(({ name }) => name === event);
  if (!info?.timing) return info?.fires ?? event;
  return info.hasTool ? `${info.timing} ${describeTools(matcher, system, context)}` : info.timing;
}

/** A list is shortened to its first tool and a count, in which a renamed tool counts once. */
function describeTools(matcher: string | null, system: string, context: Context): string {
  if (!matcher || matcher === '*' || matcher === '.*') return 'every tool';
  if (!TOOL_NAMES.test(matcher)) return matcher;
  const names = matcher.split('|');
  const tools = getSystem(system).getTools(context);
  const families = names.map((name) => {
    const aliases = tools.find((tool) => tool.name === name)?.aliases ?? [];
    return [name, ...aliases].sort()[0];
  });
  const others = new Set(families).size - 1;
  return others > 0 ? `${names[0]} +${others}` : String(names[0]);
}
