import type { Context } from './context';

/** The context's answers on one topic. A context that has no memo keeps none. */
export function getMemo<Value>({ memo }: Context, topic: string): Map<string, Value> {
  let answers = memo?.get(topic);
  if (!answers) {
    answers = new Map();
    memo?.set(topic, answers);
  }
  return answers as Map<string, Value>;
}

/** Asks `find` once for each key, for as long as the context's memo lasts. */
export function memoize<Value>(
  context: Context,
  topic: string,
  key: string,
  find: () => Value,
): Value {
  const answers = getMemo<Value>(context, topic);
  if (!answers.has(key)) answers.set(key, find());
  return answers.get(key) as Value;
}
