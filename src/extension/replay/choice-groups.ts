import { separator, type Choice } from '../wizard';

/** The choices under a heading, which an empty group goes without. */
export function headed<Value>(heading: string, choices: readonly Choice<Value>[]): Choice<Value>[] {
  return choices.length === 0 ? [] : [separator(heading), ...choices];
}
