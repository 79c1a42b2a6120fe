// What the panel's form offers for an event, from its system's tables of tools and events.
import {
  getSystem,
  isJsonObject,
  type Context,
  type EventId,
  type HookSystem,
  type JsonObject,
} from '../../engine/index';
import type { FormSpec, ToolSpec } from '../../webview/replay/protocol';

export function createFormSpec(event: EventId, context: Context): FormSpec {
  const system = getSystem(event.system);
  const hasTool = system.events.some(({ name, hasTool }) => name === event.name && hasTool);
  const callField = (hasTool && system.testSupport.toolCallField) || null;
  const tools = callField === null ? [] : getToolSpecs(system, event.name, callField, context);
  return { callField, tools, eventFields: getEventFields(event, context) };
}

function getToolSpecs(
  system: HookSystem,
  event: string,
  callField: string,
  context: Context,
): ToolSpec[] {
  return system.getTools(context).map((tool) => {
    const { name, summary, isCurrent, optionalArgs = {}, pathArgument = null } = tool;
    const call = system.createSample(event, name, context)[callField];
    const sample: JsonObject = isJsonObject(call) && isJsonObject(call.args) ? call.args : {};
    return { name, summary, isCurrent, sample, optional: optionalArgs, pathArgument };
  });
}

/** The fields that set an event apart from the others of its kind. A prompt comes first. */
export function getEventFields({ system: id, name }: EventId, context: Context): string[] {
  const system = getSystem(id);
  const { toolCallField } = system.testSupport;
  const getNames = (event: string): string[] =>
    Object.keys(system.createSample(event, null, context));
  const isCall = toolCallField !== undefined && getNames(name).includes(toolCallField);
  const others = system.events
    .filter(({ hasTool }) => hasTool || !isCall)
    .map((event) => getNames(event.name));
  const own = getNames(name).filter((field) => !others.every((names) => names.includes(field)));
  const prompt = system.events.find((event) => event.name === name)?.promptField;
  return prompt ? [prompt, ...own] : own;
}
