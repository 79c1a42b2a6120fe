import {
  allowAnyCase,
  toCompletionSchema,
  toValidationSchema,
} from '../../src/engine/model/schema';
import { hooksFile } from '../../src/engine/systems/antigravity/schema-source';
import type { Generator } from '../generated-files';

const asText = (schema: object): string => `${JSON.stringify(schema, null, 2)}\n`;

export const generate: Generator = () => ({
  'schemas/hooks.keys.schema.json': asText(allowAnyCase(toCompletionSchema(hooksFile))),
  'schemas/hooks.schema.json': asText(allowAnyCase(toValidationSchema(hooksFile))),
});
