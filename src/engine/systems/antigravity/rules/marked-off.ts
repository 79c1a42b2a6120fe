// Keys that people write to turn a group or a handler off, and that Antigravity ignores there.
import type { JsonNode } from '../../../text/json-document';
import { getScalarField } from '../loading/go-fields';

export function hasOffSwitch(node: JsonNode): boolean {
  const isSetTo = (key: string, value: boolean): boolean =>
    String(getScalarField(node, key)?.value ?? value) === String(value);
  return !isSetTo('enabled', true) || !isSetTo('disabled', false);
}

/** Whether the handler, its group or its hook has such a key. At the top level it is a name. */
export function isMarkedOff(node: JsonNode): boolean {
  return node.parent !== undefined && (hasOffSwitch(node) || isMarkedOff(node.parent));
}

export const STARTS_ALTHOUGH_OFF =
  'A handler that is marked as off will start running. Only "enabled": false on the hook itself turns it off.';
