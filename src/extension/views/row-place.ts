import { getSystem, type Hook, type HookFile } from '../../engine/index';
import { contextValueOf, type Row, type RowKind } from './row';

type RowPlace = Pick<
  Row,
  'kind' | 'system' | 'scope' | 'file' | 'hook' | 'isInactive' | 'contextValue'
>;

/** What commands and menus need to know of a row in a file, or in one of its hooks. */
export function placeOf(
  kind: RowKind,
  file: HookFile,
  hook: Hook | null,
  tags: string[] = [],
): RowPlace {
  // The recorder's entry is changed by starting and stopping it.
  const edits = hook?.isRecorder ? [] : (getSystem(file.system).editing?.kinds ?? []);
  const hooks = hook ? [hook] : [...file.hooks, ...(file.registeredHooks ?? [])];
  const isReplayable = kind !== 'failure' && hooks.some(canReplay);
  return {
    kind,
    system: file.system,
    scope: file.scope,
    file: file.path,
    hook: hook?.name ?? null,
    isInactive: hook ? hook.state !== 'active' : file.plugin?.enabled === false,
    contextValue: contextValueOf([
      kind,
      `scope:${file.scope}`,
      ...edits.map((edit) => `can:${edit}`),
      ...(file.plugin ? ['plugin', `plugin:${file.plugin.enabled ? 'on' : 'off'}`] : []),
      ...(hook ? [`state:${hook.state}`] : []),
      ...(hook && hook.enabled !== null ? [hook.enabled ? 'on' : 'off'] : []),
      ...tags,
      ...(isReplayable ? ['replayable'] : []),
    ]),
  };
}

function canReplay({ isRecorder, handlers }: Hook): boolean {
  return !isRecorder && handlers.length > 0;
}
