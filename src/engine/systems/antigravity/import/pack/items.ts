// What a hook takes into a plugin and what it leaves behind, as a list that the user can overrule.

import type { Context } from '../../../../model/context';
import type { Hook } from '../../../../model/hook';
import { findSecretLine } from '../../../../replay/redact';
import { InputError } from '../../../../text/errors';
import { formatNames, quote } from '../../../../text/format';
import { mapStrings, type JsonObject } from '../../../../text/json';
import { formatPath, isInside } from '../../../../text/paths';
import { quotePath } from '../../../../check/rules/command-rule';
import { ONLY_IN_COMMENT, type PackedFiles } from './files';
import { screenFile, type PackChoices } from './screen';

export interface PackItem {
  /** A `command` is listed only if it seems to hold a secret. Its path is its hook file's. */
  kind: 'file' | 'command';
  path: string;
  /** Why it stays behind, as a clause that can follow "since". Null if it is packed. */
  reason: string | null;
  /** The hooks that may fail without it. */
  neededBy: string[];
  /** Those of them that can't run at all, and so stay behind with it. */
  requiredBy: string[];
}

/** `parts` are the JSON that would be written for the hook. */
export async function screenHook(
  { name, file }: Hook,
  parts: JsonObject[],
  { files, skipped, scripts }: PackedFiles,
  choices: PackChoices,
  context: Context,
): Promise<PackItem[]> {
  const reasons = new Map<string, string | null>(skipped);
  for (const path of files.values()) reasons.set(path, await screenFile(path, choices, context));
  const items = [...reasons].map(([path, reason]): PackItem => ({
    kind: 'file',
    path,
    reason,
    neededBy: reason === ONLY_IN_COMMENT ? [] : [name],
    requiredBy: scripts.has(path) ? [name] : [],
  }));
  if (choices.includeCommands?.includes(name) || !(await holdsSecret(parts))) return items;
  const reason = 'it seems to hold a secret';
  return [{ kind: 'command', path: file, reason, neededBy: [name], requiredBy: [name] }, ...items];
}

/** A label and its secret may be two arguments, or a key and its value. */
async function holdsSecret(parts: JsonObject[]): Promise<boolean> {
  const words: string[] = [];
  mapStrings(parts, (text) => (words.push(text), text));
  return (await findSecretLine(`${words.join(' ')}\n${JSON.stringify(parts)}`, false)) !== null;
}

/** What leaving an item behind does to the plugin. Empty if it does nothing. */
export function describeLoss({ neededBy, requiredBy }: PackItem): string {
  const others = neededBy.filter((name) => !requiredBy.includes(name));
  const verb = requiredBy.length === 1 ? 'stays' : 'stay';
  return [
    ...(requiredBy.length > 0
      ? [`${formatNames(requiredBy)} can't run without it, and ${verb} behind.`]
      : []),
    ...(others.length > 0 ? [`${formatNames(others)} may fail without it.`] : []),
  ].join(' ');
}

export function describeLeftOut(
  item: PackItem,
  { isTicked }: PackChoices,
  context: Context,
): string {
  const [hook = ''] = item.neededBy;
  const path = formatPath(item.path, context);
  const toWord = (text: string): string => quotePath(text, '', context.platform === 'win32');
  const [fault, flag] =
    item.kind === 'command'
      ? [
          `${quote(hook)} is not packed, since its command seems to hold a secret. Read that from an environment variable.`,
          `--include-command ${toWord(hook)}`,
        ]
      : [
          `${path} is not packed, since ${item.reason}. ${describeLoss(item)}`.trim(),
          `--include ${toWord(path)}`,
        ];
  return isTicked ? fault : `${fault} To pack it anyway, add ${flag}.`;
}

/** A choice that matches nothing is a typo, and would otherwise pass for a decision. */
export function requireKnownChoices(
  { include = [], includeCommands = [], isTicked }: PackChoices,
  items: readonly PackItem[],
  hooks: readonly Hook[],
  context: Context,
): void {
  const path = include.find((given) => !items.some((item) => isInside(item.path, given)));
  if (path !== undefined && !isTicked) {
    throw new InputError(
      `${formatPath(path, context)} is not among the files that these hooks name. Nothing was packed.`,
    );
  }
  const name = includeCommands.find((given) => !hooks.some((hook) => hook.name === given));
  if (name !== undefined)
    throw new InputError(`${quote(name)} is not among the hooks to pack. Nothing was packed.`);
}
