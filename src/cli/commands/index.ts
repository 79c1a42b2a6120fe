import type { RegisterCommand } from '../program';

/** Each command is loaded on demand, so that a short one doesn't pay for the others' code. */
const COMMANDS: Record<string, () => Promise<RegisterCommand>> = {
  list: () => import('./list').then((module) => module.registerList),
  check: () => import('./check').then((module) => module.registerCheck),
  replay: () => import('./replay').then((module) => module.registerReplay),
  probe: () => import('./probe').then((module) => module.registerProbe),
  test: () => import('./test').then((module) => module.registerTest),
  diff: () => import('./diff').then((module) => module.registerDiff),
  record: () => import('./record').then((module) => module.registerRecord),
  events: () => import('./events').then((module) => module.registerEvents),
  enable: () => import('./enable').then((module) => module.registerEnable),
  add: () => import('./add').then((module) => module.registerAdd),
  new: () => import('./new').then((module) => module.registerNew),
  remove: () => import('./remove').then((module) => module.registerRemove),
  upgrade: () => import('./upgrade').then((module) => module.registerUpgrade),
  import: () => import('./import').then((module) => module.registerImport),
  pack: () => import('./pack').then((module) => module.registerPack),
  lsp: () => import('./lsp').then((module) => module.registerLsp),
};

/** If the first argument names a command, only that one is loaded. Help needs them all. */
export function loadCommands(firstArgument?: string): Promise<RegisterCommand[]> {
  const named = Object.entries(COMMANDS).find(([name]) => name === firstArgument)?.[1];
  return Promise.all((named ? [named] : Object.values(COMMANDS)).map((load) => load()));
}
