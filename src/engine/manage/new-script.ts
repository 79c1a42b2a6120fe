import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Context } from '../model/context';
import type { ConfigLocation } from '../model/hook';
import { findEvent } from '../replay/session';
import { getSystem } from '../systems/registry';
import { TEST_FORMAT_VERSION, type TestDefinition } from '../testing/model';
import { getToolCallField } from '../testing/payload';
import { wrapText } from '../text/format';
import { getAssetPath } from '../text/paths';
import { getTestPath } from './hook-tests';
import type { Language } from './languages';
import { findUnusedPath, toHookName } from './names';
import { requireEditing } from './plan';
import { addStamp, hashTests } from './stamp';
import { getToolChoices } from './tools';

const WIDTH = 96;
/** A script that changes nothing replies as an empty file does, so its test looks for this. */
const TRACE_LINE = 'Read the payload.';

export function getScriptFolder({ path }: ConfigLocation): string {
  return join(dirname(path), 'hooks');
}

export function getScriptPath(hook: string, extension: string, location: ConfigLocation): string {
  // Python would import a script named json.py in place of its own module.
  const suffix = extension === '.py' ? '-hook.py' : extension;
  return join(getScriptFolder(location), toHookName(hook) + suffix);
}

export interface NewFile {
  path: string;
  text: string;
}

export interface ScriptRequest {
  location: ConfigLocation;
  /** The hook's name. The hook is created if the file has none of this name. */
  hook: string;
  event: string;
  matcher: string | null;
}

/**
 * Returns a script that changes nothing and a test of it, at paths that are not in use. There is no
 * test if no known tool fits the matcher. Writes nothing.
 */
export function createScript(
  language: Language,
  request: ScriptRequest,
  context: Context,
): { script: NewFile; tests: NewFile | null } {
  const { hook, event, location } = request;
  const test = createFirstTest(request, context);
  const testText = `${JSON.stringify({ version: TEST_FORMAT_VERSION, tests: [test] }, null, 2)}\n`;
  const text = renderTemplate(language, event, location);
  return {
    script: {
      path: findUnusedPath(getScriptPath(hook, language.extension, location)),
      text: addStamp(text, language.comment, hashTests(testText, hook)),
    },
    tests: test && { path: findUnusedPath(getTestPath(hook, location, context)), text: testText },
  };
}

/** It expects no outcome, since that also depends on the other hooks. */
function createFirstTest(
  { hook, event, matcher, location }: ScriptRequest,
  context: Context,
): TestDefinition | null {
  const system = getSystem(location.system);
  const base = { event, system: system.id };
  const expect = { succeeded: [hook], stderrContains: TRACE_LINE };
  const field = getToolCallField(system, event);
  if (field === null || matcher === null)
    return { name: `${hook} runs without an error`, ...base, expect };
  // A test of a name that no real call has would pass for a hook that never runs.
  const compiled = system.compileMatcher?.(matcher);
  const tool = getToolChoices(system.id, context).find(({ name }) => compiled?.matches(name))?.name;
  if (tool === undefined) return null;
  const payload = { [field]: { name: tool } };
  return { name: `${hook} runs on ${tool} without an error`, ...base, payload, expect };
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
    trace: [TRACE_LINE],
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
