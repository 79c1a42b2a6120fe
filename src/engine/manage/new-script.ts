import { lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ConfigLocation } from '../model/hook';
import { findEvent } from '../replay/session';
import { getSystem } from '../systems/registry';
import { wrapText } from '../text/format';
import { getAssetPath, isFolder } from '../text/paths';
import type { Language } from './languages';
import { findUnusedName, toHookName } from './names';
import { requireEditing } from './plan';

const WIDTH = 96;

export function getScriptFolder({ path }: ConfigLocation): string {
  return join(dirname(path), 'hooks');
}

/** Returns a script that changes nothing, at a path that is not in use. Writes nothing. */
export function createScript(
  language: Language,
  hook: string,
  event: string,
  location: ConfigLocation,
): { path: string; text: string } {
  const folder = getScriptFolder(location);
  const toPath = (name: string): string => join(folder, name + language.extension);
  const isTaken = (name: string): boolean =>
    isFolder(folder) && lstatSync(toPath(name), { throwIfNoEntry: false }) !== undefined;
  // Python would import a script named json.py in place of its own module.
  const slug = toHookName(hook) + (language.extension === '.py' ? '-hook' : '');
  return {
    path: toPath(findUnusedName(slug, isTaken)),
    text: renderTemplate(language, event, location),
  };
}

function renderTemplate(language: Language, name: string, location: ConfigLocation): string {
  const { event, system } = findEvent(name, [getSystem(location.system)]);
  const { neutral, example } = requireEditing(location).getScriptTemplate(event.name);
  const about = [
    `${system.title} fires ${event.name} ${event.fires}.`,
    `The payload is JSON on stdin, with ${event.payload}`,
    `The reply is JSON on stdout. ${event.replies}`,
    'As written, this script changes nothing. Try it with "Hooks: Replay event".',
  ];
  const toComments = (lines: string[]): string[] =>
    lines.map((line) => `${language.comment} ${line}`.trimEnd());
  const parts: Record<string, string[]> = {
    about: toComments(about.flatMap((paragraph) => ['', ...wrapPlainText(paragraph)]).slice(1)),
    example: toComments(
      example
        ? [`To ${example.purpose}, uncomment this:`, ...language.renderExample(example)]
        : ['Do your work here, such as logging. No reply to this event has any effect.'],
    ),
    neutral: [language.renderNeutralReply(neutral)],
  };
  const template = readFileSync(getAssetPath('templates', `hook${language.extension}.txt`), 'utf8');
  return template
    .replaceAll('\r\n', '\n')
    .replace(/( *)\{\{(\w+)\}\}/g, (_, indent: string, part: string) =>
      (parts[part] ?? []).map((line) => indent + line).join('\n'),
    );
}

function wrapPlainText(markdown: string): string[] {
  return wrapText(markdown.replace(/`|\*\*/g, '').replace(/\.?$/, '.'), WIDTH);
}
