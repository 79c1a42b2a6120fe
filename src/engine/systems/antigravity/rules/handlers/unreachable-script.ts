// Finds scripts whose path starts with a variable that is never set. The command is analysed with
// the variable empty and with it set, which sees through defaults, assignments and tests.
import { dirname } from 'node:path';
import { hasOtherBranch, type CommandRuleInput } from '../../../../check/rules/command-rule';
import type { SimpleCommand, VariableUse } from '../../../../shell/model';
import { analyzeSh } from '../../../../shell/sh';
import { isFile } from '../../../../text/paths';
import type { Span } from '../../../../text/span';

export interface UnreachableScript {
  call: SimpleCommand;
  variable: VariableUse;
  /** Each place where the command has the variable's name. */
  mentions: Span[];
  /** What the script's path comes to. */
  path: string;
}

const FOLDER_NAME = /_(ROOT|DIR|PATH|HOME)$/;
const PLUGIN_FOLDER_NAME = /(PLUGIN|EXTENSION)_(ROOT|DIR|PATH|HOME)$/;
/** Each costs two more passes over the command. */
const MAX_VARIABLES = 8;
/** Stands for the variable's value. It has no space, at which an unquoted word would split. */
const MARKER = '/variable';

export function* findUnreachableScripts(input: CommandRuleInput): Generator<UnreachableScript> {
  const { file, context, handler } = input;
  const { home, platform } = context;
  if (platform === 'win32' || !handler.command.includes('$')) return;
  const known = input.command.variables;
  const mayBeUnset = (name: string): boolean =>
    known(name) === null ||
    (known(name) === undefined && !!file.plugin && FOLDER_NAME.test(name) && !context.env[name]);
  const isNamedAfterPlugin = (name: string): boolean =>
    name === `${file.plugin?.name.toUpperCase().replace(/\W/g, '_')}_ROOT`;
  const suspects = [...findMentions(handler.command)].filter(([name]) => mayBeUnset(name));
  const analyze = (name: string, value: string): SimpleCommand[] =>
    analyzeSh(handler.command, {
      folder: file.workingDirectory,
      home,
      platform,
      variables: (other) => {
        if (other === name) return value;
        return suspects.some(([suspect]) => suspect === other) ? '' : known(other);
      },
    }).calls;

  const reported = new Set<number>();
  for (const [name, mentions] of suspects.slice(0, MAX_VARIABLES)) {
    // Outside a plugin, such a test says that the step is meant for another agent.
    if (!file.plugin && new RegExp(`-[nz] "?\\$\\{?${name}\\b`).test(handler.command)) continue;
    const [whenEmpty, whenSet] = [analyze(name, ''), analyze(name, MARKER)];
    for (const [index, call] of whenEmpty.entries()) {
      if (reported.has(index)) continue;
      const use = call.uses.at(-1);
      const path = use?.word.value;
      if (!path || use.exists || whenSet[index]?.uses.at(-1)?.word.value !== MARKER + path)
        continue;
      const isMeantForPlugin =
        PLUGIN_FOLDER_NAME.test(name) ||
        isNamedAfterPlugin(name) ||
        isFile(dirname(file.path) + path);
      if (known(name) !== null && !isMeantForPlugin) continue;
      if (call.impact === 'unknown' || hasOtherBranch(whenEmpty, call)) continue;
      // A path that is known, and that the command needs, is reported as a missing script.
      const isKnown = typeof input.command.calls[index]?.uses.at(-1)?.path === 'string';
      if (isKnown && call.impact === 'decisive') continue;
      reported.add(index);
      yield { call, variable: { name, span: mentions[0] ?? use.word.span }, mentions, path };
      break;
    }
  }
}

function findMentions(command: string): Map<string, Span[]> {
  const mentions = new Map<string, Span[]>();
  for (const { 0: name, index } of command.matchAll(/(?<=\$\{?)[A-Za-z_]\w*/g)) {
    const spans = mentions.get(name) ?? [];
    spans.push({ offset: index, length: name.length });
    mentions.set(name, spans);
  }
  return mentions;
}
