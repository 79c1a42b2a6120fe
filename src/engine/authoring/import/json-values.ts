import { inSteps, type EditStep } from '../../core/edit-steps';
import type { JsonValue } from '../../core/json';
import { parseJsonDocument, propertiesOf, type JsonNode } from '../../core/json-document';
import { insertProperties, replaceValue } from '../../core/json-edits';
import { removeMembers } from '../../core/json-members';
import { applyTextEdits, type TextEdit } from '../../core/text';

/** A property's new value. Undefined removes it. */
export type Change = [key: string, value: JsonValue | undefined];

/** Changes properties of the root, or of the object under its key `holder`. */
export function withValues(
  text: string,
  holder: string | null,
  changes: readonly Change[],
): string {
  const step =
    (
      editsFor: (
        current: string,
        object: JsonNode,
        old: Map<string, JsonNode | null>,
      ) => TextEdit[],
    ): EditStep =>
    (current) => {
      const { root } = parseJsonDocument(current);
      const object = holder === null ? root : valuesIn(root).get(holder);
      if (!object) throw new Error(`There is no object at ${holder}`);
      return editsFor(current, object, valuesIn(object));
    };
  const removals = changes.filter(([, value]) => value === undefined);
  const settings = changes.filter((it): it is [string, JsonValue] => it[1] !== undefined);
  const remove = step((_, __, old) =>
    removeMembers(removals.flatMap(([key]) => old.get(key)?.parent ?? [])),
  );
  const set = step((current, object, old) => {
    const added = settings.filter(([key]) => !old.get(key));
    const replaced = settings.flatMap(([key, value]) => {
      const node = old.get(key);
      return node ? replaceValue(current, node, value) : [];
    });
    return added.length > 0 ? [...replaced, insertProperties(current, object, added)] : replaced;
  });
  return applyTextEdits(text, inSteps(text, [remove, set]));
}

/** Of duplicate keys, the last one wins. */
function valuesIn(object: JsonNode | null): Map<string, JsonNode | null> {
  return new Map(propertiesOf(object).map(({ key, value }) => [key, value]));
}
