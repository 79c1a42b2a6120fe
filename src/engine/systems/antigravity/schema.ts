import generated from '../../../../schemas/hooks.keys.schema.json';
import type { JsonObject } from '../../core/json';

export function getKeySchema(): JsonObject {
  return generated as unknown as JsonObject;
}
