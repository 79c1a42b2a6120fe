import {
  allowAnyCase,
  toCompletionSchema,
  toValidationSchema,
} from '../../src/engine/model/schema';
import { hooksFile } from '../../src/engine/systems/antigravity/schema-source';
import type { Generator } from '../generated-files';

const toText = (schema: object): string => `${JSON.stringify(schema, null, 2)}\n`;

export const generate: Generator = () => ({
  'schemas/hooks.keys.schema.json': toText(allowAnyCase(toCompletionSchema(hooksFile))),
  'schemas/hooks.schema.json': toText(allowAnyCase(toValidationSchema(hooksFile))),
});
