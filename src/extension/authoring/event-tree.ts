import {
  formatCount,
  getSystemsInUse,
  planEvent,
  type EventInfo,
  type HandlerRef,
  type HookSystem,
} from '../../engine/index';
import { createRow, type Row, type TreeInput } from '../views/row';
import { createFileRow, createHandlerRow, createHookRow, getShownHooks } from '../views/tree-model';

/**
 * The tree's by-event layout: each event's handlers in run order, then the hooks that don't run.
 */
export function createEventTree(input: TreeInput): Row[] {
  const systems = getSystemsInUse(input.set)
    .map((system) => ({
      system,
      rows: system.events.flatMap((it) => createEventRows(system, it, input)),
    }))
    .filter(({ rows }) => rows.length > 0);
  const running = systems.flatMap(({ system, rows }) =>
    systems.length === 1
      ? rows
      : createRow({
          kind: 'group',
          label: system.title,
          icon: { name: 'server-process' },
          children: rows,
        }),
  );
  const broken = input.set.files
    .filter(({ loads }) => !loads)
    .map((file) => createFileRow(file, input));
  return [...broken, ...running, ...createOtherRows(input, running)];
}

function createEventRows(system: HookSystem, event: EventInfo, input: TreeInput): Row[] {
  const order = planEvent(input.set, system.id, event.name, null);
  if (order.length === 0) return [];
  const describeOrder = system.editing?.describeOrder(input.set.context);
  return [
    createRow({
      kind: 'group',
      label: event.name,
      description: [formatCount(order.length, 'handler')],
      tooltip: [`${event.name} fires ${event.fires}.`, ...(describeOrder ? [describeOrder] : [])],
      icon: { name: 'symbol-event' },
      system: system.id,
      event: event.name,
      children: order.map((ref, index) => createStepRow(ref, index + 1, input)),
    }),
  ];
}

function createStepRow(ref: HandlerRef, position: number, input: TreeInput): Row {
  const { file, hook, handler } = ref;
  const row = createHandlerRow(ref, input);
  return {
    ...row,
    key: JSON.stringify([file.path, hook.name, handler.id]),
    label: `${position}. ${hook.name}`,
    description: [
      file.plugin?.name ?? file.agents?.join(', ') ?? file.scope,
      ...(handler.matcher ? [handler.matcher] : []),
      ...row.description,
    ],
    tooltip: [...row.tooltip, `Declared in ${file.path}`],
  };
}

/** Lists disabled, shadowed and empty hooks, which would otherwise be missing from the view. */
function createOtherRows(input: TreeInput, running: readonly Row[]): Row[] {
  const getLeaves = (row: Row): Row[] =>
    row.kind === 'group' ? row.children.flatMap(getLeaves) : [row];
  const shown = new Set(
    running.flatMap(getLeaves).map((it) => JSON.stringify([it.file, it.hook, it.event])),
  );
  const children = input.set.files
    .filter(({ loads }) => loads)
    .flatMap((file) =>
      getShownHooks(file, input)
        .filter(
          ({ name, handlers }) => !shown.has(JSON.stringify([file.path, name, handlers[0]?.event])),
        )
        .map((hook) => ({ ...createHookRow(file, hook, input), isExpanded: false })),
    );
  if (children.length === 0) return [];
  return [
    createRow({
      kind: 'group',
      label: 'Other hooks',
      description: [String(children.length)],
      tooltip: [
        "Hooks that are disabled, hidden, empty or a custom agent's, and the recorder, which changes nothing.",
      ],
      icon: { name: 'circle-slash' },
      isExpanded: false,
      children,
    }),
  ];
}
