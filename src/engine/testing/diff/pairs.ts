// Loads the hooks of both sides: those of the workspace, of its custom agents, and of projects in it.
import { basename, dirname, join, relative } from 'node:path';
import { CONFIGURED_SYSTEMS, loadHookSet } from '../../check/hook-set';
import { getScripts } from '../../check/scripts';
import type { Context } from '../../model/context';
import type { DiffSupport, HandlerPolicy } from '../../model/diff';
import { getHandlers, type HandlerRef, type Hook, type HookSet } from '../../model/hook';
import type { Unchecked } from '../../model/unchecked';
import { getSystem, SYSTEMS } from '../../systems/registry';
import { quote } from '../../text/format';
import { isFile, isInside, resolveRealPath } from '../../text/paths';
import { readHandlerFiles } from '../handler-source';
import { isAtOrUnder, type Copies } from './copies';
import { mapSides, SIDES, type Side, type Sides } from './model';
import { listNamedChanges } from './named-files';

export type Supports = ReadonlyMap<string, DiffSupport>;

export async function loadSupports(): Promise<Supports> {
  const supports = new Map<string, DiffSupport>();
  for (const { id, loadDiffSupport } of SYSTEMS) {
    if (loadDiffSupport) supports.set(id, await loadDiffSupport());
  }
  return supports;
}

/** A hook is known on both sides by its system and its name. */
export function toHookKey({ system, name }: Pick<Hook, 'system' | 'name'>): string {
  return `${system} ${name}`;
}

export function isGuardEvent(system: string, event: string): boolean {
  return getSystem(system).probeSupport.guardEvents?.includes(event) ?? false;
}

/** Hooks that run together, as each side has them. */
export class Pair {
  /** The hooks that run on neither side, by key. Null needs no mention. */
  readonly excluded = new Map<string, Unchecked | null>();
  private readonly policies = new Map<HandlerRef['handler'], HandlerPolicy | null>();

  constructor(
    /** That of the real workspace. */
    readonly context: Context,
    readonly sets: Sides<HookSet>,
    readonly scope: string | null,
    private readonly supports: Supports,
  ) {}

  readonly includes = ({ hook }: HandlerRef): boolean => !this.excluded.has(toHookKey(hook));

  getActiveHandlers(side: Side, key?: string): HandlerRef[] {
    return getHandlers(this.sets[side].files).filter(
      ({ hook }) =>
        hook.state === 'active' && !hook.isRecorder && toHookKey(hook) === (key ?? toHookKey(hook)),
    );
  }

  getPolicy(side: Side, ref: HandlerRef): HandlerPolicy | null {
    if (!this.policies.has(ref.handler)) {
      const support = this.supports.get(ref.file.system);
      const policy = support?.readPolicy(ref, this.sets[side].context, this.context);
      this.policies.set(ref.handler, policy ?? null);
    }
    return this.policies.get(ref.handler) ?? null;
  }

  /** The files that a handler is known to read, its policy first. */
  getSources(side: Side, ref: HandlerRef): string[] {
    const policy = this.getPolicy(side, ref);
    const scripts = readHandlerFiles(ref, this.sets[side].context).keys();
    const ownFile = ref.handler.commandSpan ? [] : [ref.file.path];
    return [...new Set([...(policy ? [policy.path] : []), ...scripts, ...ownFile])];
  }

  /** A changed file that the hook reads or names, in a copy. */
  findChangedFile(key: string, copies: Copies): string | undefined {
    const handlers = SIDES.toReversed().flatMap((side) =>
      this.getActiveHandlers(side, key).map((ref) => ({ side, ref, set: this.sets[side] })),
    );
    const listNamed = ({ side, ref, set }: (typeof handlers)[number]): string[] => {
      // The guard names files only to protect them.
      if (this.getPolicy(side, ref)) return [];
      // What a Stop hook names elsewhere is the work that it checks.
      const isGuard = isGuardEvent(ref.file.system, ref.handler.event);
      return listNamedChanges(ref, set.context, side, copies)
        .filter((path) => isGuard || isInside(path, dirname(ref.file.path)))
        .filter((path) => !set.files.some((file) => file.path === path));
    };
    const sources = handlers.flatMap(({ side, ref }) => this.getSources(side, ref));
    return sources.find((path) => copies.hasChanged(path)) ?? handlers.flatMap(listNamed)[0];
  }
}

export interface PairOptions {
  copies: Copies;
  supports: Supports;
  includesGlobal: boolean;
}

export async function loadPairs(
  context: Context,
  options: PairOptions,
): Promise<{ pairs: Pair[]; unchecked: Unchecked[] }> {
  const { copies } = options;
  const workspaces = context.workspaces.filter((path) => copies.toName(path) !== null);
  const unchecked = context.workspaces
    .filter((path) => !workspaces.includes(path))
    .map((path): Unchecked => {
      const reason = 'It is outside the repository of the first folder. Compare it on its own.';
      return { path, level: 'warning', reason };
    });
  const own = { ...context, workspaces, workspaceOnly: false };
  const pairs = await loadProject(own, null, options);
  for (const project of findProjects(own, copies)) {
    const name = copies.toName(project) ?? '';
    const scope = relative(workspaces[0] ?? project, project);
    const inner = await loadProject({ ...own, workspaces: [project] }, scope, options);
    const hasChanged =
      [...copies.changed].some((changed) => isAtOrUnder(changed, name)) ||
      inner.some((pair) => usesChangedFile(pair, copies));
    if (hasChanged) pairs.push(...inner);
    else {
      const reason =
        'It has hooks of its own, but none of its files changed. "hookbench diff" in that folder runs them anyway.';
      unchecked.push({ path: project, level: 'info', reason });
    }
  }
  return { pairs, unchecked };
}

function usesChangedFile(pair: Pair, copies: Copies): boolean {
  return pair
    .getActiveHandlers('after')
    .filter(pair.includes)
    .some(({ hook }) => pair.findChangedFile(toHookKey(hook), copies));
}

/** The folders below the workspace whose hooks apply only when they are opened. */
function findProjects(context: Context, copies: Copies): string[] {
  const { tracked, untracked } = copies.files;
  const roots = [...tracked, ...untracked, ...copies.changed].flatMap((name) =>
    CONFIGURED_SYSTEMS.filter(({ fileName }) => fileName.test(basename(name))).flatMap((system) => {
      const side = SIDES.find((it) => isFile(join(copies.folders[it], name))) ?? 'after';
      const path = join(copies.folders[side], name);
      const location = system.recognize(path, copies.toContext(context, side));
      return location?.discovery === 'read' && location.root ? location.root : [];
    }),
  );
  return [...new Set(roots.map((root) => copies.toRealPath(root)))]
    .filter((root) => !context.workspaces.includes(root))
    .filter((root) => context.workspaces.some((workspace) => isInside(root, workspace)))
    .sort();
}

async function loadProject(
  context: Context,
  scope: string | null,
  options: PairOptions,
): Promise<Pair[]> {
  const { copies, supports } = options;
  const all = {
    before: await loadSide(context, 'before', copies),
    after: await loadSide(context, 'after', copies),
  };
  // How a custom agent's hooks merge with others is unknown, so they are compared on their own.
  const agents = SIDES.flatMap((side) => all[side].files.flatMap(({ agents = [] }) => agents));
  return [null, ...new Set(agents)].map((agent) => {
    const sets = mapSides((side) => ({
      ...all[side],
      files: all[side].files.filter(({ agents }) =>
        agent === null ? !agents : agents?.includes(agent),
      ),
    }));
    const names = [scope, agent === null ? null : `the agent ${quote(agent)}`].filter(Boolean);
    const pair = new Pair(context, sets, names.join(', ') || null, supports);
    excludeInherited(pair, scope !== null, options);
    return pair;
  });
}

async function loadSide(context: Context, side: Side, copies: Copies): Promise<HookSet> {
  const set = await loadHookSet(copies.toContext(context, side));
  // A global hook may name a script of the repository by its full path.
  for (const { file, handler } of getHandlers(set.files)) {
    if (!copies.isInCopy(file.path))
      handler.command = copies.relocations[side].toCopy(handler.command);
  }
  return set;
}

/**
 * Leaves out the hooks from elsewhere that are the same on both sides. One that denies a call would
 * hide a weakening from whoever has it, and not protect the rest of the team.
 */
function excludeInherited(pair: Pair, isInner: boolean, options: PairOptions): void {
  const { copies, includesGlobal } = options;
  const isInherited = (side: Side, ref: HandlerRef): boolean => {
    const { context } = pair.sets[side];
    if (isInner) return !context.workspaces.some((root) => isInside(ref.file.path, root));
    if (includesGlobal || copies.toName(ref.file.path) !== null) return false;
    const scripts = getScripts(ref, context).map(({ path }) => resolveRealPath(path));
    return (
      !ref.handler.command.includes(copies.folders[side]) &&
      scripts.every((path) => copies.toName(path) === null)
    );
  };
  for (const { hook, file } of pair.getActiveHandlers('after')) {
    const key = toHookKey(hook);
    const isSame = SIDES.every((side) => {
      const handlers = pair.getActiveHandlers(side, key);
      return handlers.length > 0 && handlers.every((ref) => isInherited(side, ref));
    });
    if (!isSame) continue;
    const reason = `Your global hook ${quote(hook.name)} is the same on both sides, and was left out. "hookbench diff --global" includes it.`;
    pair.excluded.set(key, isInner ? null : { path: file.path, level: 'info', reason });
  }
}
