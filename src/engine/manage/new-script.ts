import { lstatSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { ConfigLocation } from '../model/hook';
import { findEvent } from '../replay/session';
import { getSystem } from '../systems/registry';
import { wrapText } from '../text/format';
import { getAssetPath, isFolder } from '../text/paths';
import type { Language } from './languages';
import { firstFree, toHookName } from './names';
import { editingOf } from './plan';

const WIDTH = 96;

export function scriptFolderOf({ path }: ConfigLocation): string {
  return join(dirname(path), 'hooks');
}

/** A script that stays neutral, under a name that no file has. */
export function newScript(
  language: Language,
  hook: string,
  event: string,
  place: ConfigLocation,
): { path: string; text: string } {
  const folder = scriptFolderOf(place);
  const pathOf = (name: string): string => join(folder, name + language.extension);
  const isTaken = (name: string): boolean =>
    isFolder(folder) && lstatSync(pathOf(name), { throwIfNoEntry: false }) !== undefined;
  // Python would import a script named json.py in place of its own module.
  const slug = toHookName(hook) + (language.extension === '.py' ? '-hook' : '');
  return { path: pathOf(firstFree(slug, isTaken)), text: textOf(language, event, place) };
}

function textOf(language: Language, name: string, place: ConfigLocation): string {
  const { event, system } = findEvent(name, [getSystem(place.system)]);
  const { neutral, example } = editingOf(place).scriptGuide(event.name);
  const about = [
    `${system.title} fires ${event.name} ${event.fires}.`,
    `The payload is JSON on stdin, with ${event.payload}`,
    `The reply is JSON on stdout. ${event.replies}`,
    'As written, this script changes nothing. Try it with "Hooks: Replay event".',
  ];
  const commented = (lines: string[]): string[] =>
    lines.map((line) => `${language.comment} ${line}`.trimEnd());
  const parts: Record<string, string[]> = {
    about: commented(about.flatMap((paragraph) => ['', ...wrapped(paragraph)]).slice(1)),
    example: commented(
      example
        ? [`To ${example.purpose}, uncomment this:`, ...language.example(example)]
        : ['Do your work here, such as logging. No reply to this event has any effect.'],
    ),
    neutral: [language.neutral(neutral)],
  };
  const template = readFileSync(getAssetPath('templates', `hook${language.extension}.txt`), 'utf8');
  return template
    .replaceAll('\r\n', '\n')
    .replace(/( *)\{\{(\w+)\}\}/g, (_, margin: string, part: string) =>
      (parts[part] ?? []).map((line) => margin + line).join('\n'),
    );
}

function wrapped(markdown: string): string[] {
  return wrapText(markdown.replace(/`|\*\*/g, '').replace(/\.?$/, '.'), WIDTH);
}
