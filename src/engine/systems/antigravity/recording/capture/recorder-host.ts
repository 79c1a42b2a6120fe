import { isDeepStrictEqual } from 'node:util';
import type { RecorderHost } from '../../../../model/capture';
import type { Context } from '../../../../model/context';
import type { ConfigLocation } from '../../../../model/hook';
import type { JsonObject } from '../../../../text/json';
import { getProperties, parseJsonDocument } from '../../../../text/json-document';
import { insertProperty, removeMember, replaceValue } from '../../../../text/json-edits';
import { applyTextEdits } from '../../../../text/span';
import { getConfigLocation } from '../../discovery/discover';
import { EVENTS } from '../../facts/events';
import { getGlobalFolder } from '../../facts/places';
import { RECORDER_NAME } from '../../model';
import { createSamplePayload } from '../../payloads';
import { createProcessRequest, getInheritedEnvironment } from '../../replay/environment';

const TRIAL_TIMEOUT_MS = 20_000;

export const recorderHost: RecorderHost = {
  place,
  install,
  remove,
  isNamedIn: (text) => text.includes(`"${RECORDER_NAME}"`),
  trial: ({ command, event, conversationId, scratch }, context) =>
    createProcessRequest(
      { command, timeoutMs: TRIAL_TIMEOUT_MS },
      place(context),
      { ...createSamplePayload(event, null, context), conversationId },
      { context, inherited: getInheritedEnvironment(context), scratch },
    ),
};

function place({ home }: Context): ConfigLocation {
  return getConfigLocation({ path: getGlobalFolder(home), root: null });
}

function install(text: string, commandFor: (event: string) => string): string {
  const hook: JsonObject = {};
  for (const { name, hasTool } of EVENTS) {
    const handlers = [{ command: commandFor(name) }];
    hook[name] = hasTool ? [{ hooks: handlers }] : handlers;
  }
  const present = (JSON.parse(text) as JsonObject | null)?.[RECORDER_NAME];
  if (isDeepStrictEqual(present, hook)) return text;
  const others = remove(text);
  const { root } = parseJsonDocument(others);
  if (!root) throw new Error('A file that loads has a root');
  const edit =
    root.type === 'object'
      ? insertProperty(others, root, RECORDER_NAME, hook)
      : replaceValue(others, root, { [RECORDER_NAME]: hook });
  return applyTextEdits(others, [edit]);
}

function remove(text: string): string {
  const ours = getProperties(parseJsonDocument(text).root).find(({ key }) => key === RECORDER_NAME);
  return ours ? remove(applyTextEdits(text, [removeMember(ours.node)])) : text;
}
