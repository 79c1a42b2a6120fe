import generated from '../../../../schemas/hooks.keys.schema.json';
import type { JsonObject } from '../../text/json';

export function getKeySchema(): JsonObject {
  return generated as unknown as JsonObject;
}
