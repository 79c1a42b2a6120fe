import type { SourceHandler, SourceRecord } from '../../../../runtime/bridge/formats';
import { slugify, truncate } from '../../../text/format';
import type { BridgedHook, IdentifiedHook } from './model';

/** Kept short, since a source's key and a number go before it. May be empty. */
export function toSlug(text: string): string {
  return slugify(text, 40);
}

const SCRIPT = /\.([cm]?[jt]s|py|(ba|z)?sh|rb|ps1|cmd|pl)$/;
/** Programs and keywords that say nothing about what a hook is for. */
const PLUMBING =
  /^(jq|[ef]?grep|cat|sed|awk|tr|cut|head|tail|tee|echo|printf|read|test|cd|exit|true|false|set|export|command|which|if|then|else|elif|fi|for|while|do|done|case|esac)$/;
/** Programs that start the one that does the work. */
const LAUNCHER =
  /^(xargs|npx|bunx|uvx?|pipx|poetry|env|exec|run|sudo|time|timeout|nohup|node|python[\d.]*|(ba|z)?sh|if|then|else|do|\d+)$/;

function getFileSlug(word: string): string {
  return toSlug((word.split(/[\\/]/).at(-1) ?? '').replace(/\.\w+$/, ''));
}

/** Names a handler after its script, or else its first word. */
function getProgramSlug({ command, args = [] }: SourceHandler): string {
  const words = [...command.split(/[\s"';|&()]+/), ...args];
  return getFileSlug(words.find((word) => SCRIPT.test(word)) ?? words.find(Boolean) ?? '');
}

/** Names a handler after its `name`, or else the most telling part of its command. */
export function getHandlerSlug(name: string | null, sourceHandler: SourceHandler): string {
  const { command, args = [], event } = sourceHandler;
  const line = [command, ...args].join(' ');
  const hasScript = line
    .split(/[\s"';|&()]+/)
    .some((word) => SCRIPT.test(word) && /^[^*]*\w\.\w+$/.test(word));
  return (
    toSlug(name ?? '') ||
    (hasScript ? '' : findTellingPart(truncate(line, 2000))) ||
    getProgramSlug(sourceHandler) ||
    toSlug(event)
  );
}

/** The program that does the work, or else the file that is written, or the text that is sought. */
function findTellingPart(line: string): string {
  // A quoted text stays only if it is a path, such as that of a program.
  const unquoted = line.replace(/'[^']*'|"(?:\\.|[^"\\])*"/g, (text) =>
    /^"[\w${}~./-]+"$/.test(text) ? text.slice(1, -1) : '_',
  );
  for (const step of unquoted.split(/[;|&()`\n]/)) {
    const words = step
      .trim()
      .split(/\s+/)
      .filter((word) => !/^(-|[{}!]+$|\w+=)/.test(word) && !LAUNCHER.test(word));
    const [program = '', subcommand = ''] = words;
    if (!/^([\w${}~.-]*\/)*[a-z][\w@.-]*$/i.test(program) || PLUMBING.test(program)) continue;
    return toSlug(
      `${getFileSlug(program.replace(/@[\w.]+$/, ''))} ${/^[a-z][a-z:-]+$/.test(subcommand) ? subcommand : ''}`,
    );
  }
  const written = />>? *(?!\/dev\/|&)([^\s;|&]+)/.exec(unquoted)?.[1];
  const sought = /grep(?: +-\w+)* +(['"])(.+?)\1/.exec(line)?.[2];
  const said = /echo +(['"])([^{$].*?)\1/.exec(line)?.[2];
  const text = (sought ?? said ?? '').replace(/\\[a-z]/g, ' ');
  return getFileSlug(written ?? '') || toSlug(text).split('-').slice(0, 4).join('-');
}

/** Creates a function that returns an unused name: `name`, then `name-2`, and so on. */
export function createNameAllocator(taken: Iterable<string>): (wanted: string) => string {
  const used = new Set(taken);
  const counts = new Map<string, number>();
  return (wanted) => {
    let [name, number] = [wanted, counts.get(wanted) ?? 1];
    while (used.has(name)) name = `${wanted}-${++number}`;
    counts.set(wanted, number);
    used.add(name);
    return name;
  };
}

/**
 * An id links a hook in hooks.json, and so its `enabled` flag, to a source handler. A handler keeps
 * its id when it moves, and when either its matcher or its command is edited.
 */
export function assignIds(
  hooks: readonly BridgedHook[],
  previous: SourceRecord['handlers'],
): IdentifiedHook[] {
  const matchStrategies: ((sourceHandler: SourceHandler) => unknown[])[] = [
    ({ command, args, matcher, if: condition }) => [command, args, matcher, condition],
    ({ command, args }) => [command, args],
    (sourceHandler) => [getHandlerSlug(null, sourceHandler), sourceHandler.matcher],
    (sourceHandler) => [getProgramSlug(sourceHandler), sourceHandler.matcher],
  ];
  const ids = new Map<BridgedHook, string>();
  const unclaimed = new Map(Object.entries(previous));
  for (const getFields of matchStrategies) {
    const getKey = (sourceHandler: SourceHandler): string =>
      JSON.stringify([sourceHandler.event, getFields(sourceHandler)]);
    const idsByKey = new Map<string, string[]>();
    for (const [id, sourceHandler] of [...unclaimed].reverse()) {
      const sameKey = idsByKey.get(getKey(sourceHandler)) ?? [];
      sameKey.push(id);
      idsByKey.set(getKey(sourceHandler), sameKey);
    }
    for (const hook of hooks.filter((item) => !ids.has(item))) {
      const id = idsByKey.get(getKey(hook.sourceHandler))?.pop();
      if (id === undefined) continue;
      ids.set(hook, id);
      unclaimed.delete(id);
    }
  }
  const allocateId = createNameAllocator(Object.keys(previous));
  return hooks.map((item) => ({ ...item, id: ids.get(item) ?? allocateId(item.slug) }));
}

/** Antigravity runs hooks in the order of their names, so the names are numbered. */
export function formatNumberedName(key: string, index: number, total: number, id: string): string {
  return `${key}-${String(index + 1).padStart(Math.max(2, String(total).length), '0')}-${id}`;
}

/** False for a name that the user chose. */
export function isNumberedName(name: string, key: string): boolean {
  return name.startsWith(`${key}-`) && /^\d{2,}-/.test(name.slice(key.length + 1));
}
