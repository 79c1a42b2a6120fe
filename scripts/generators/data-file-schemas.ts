import { projectFile } from '../../src/engine/check/project/schema-source';
import { toCompletionSchema, toValidationSchema } from '../../src/engine/model/schema';
import type { Generator } from '../generated-files';

const toText = (schema: object): string => `${JSON.stringify(schema, null, 2)}\n`;

export const generate: Generator = () => ({
  'schemas/hookbench.keys.schema.json': toText(
    toCompletionSchema(projectFile.omit({ $schema: true }).meta(projectFile.meta() ?? {})),
  ),
  'schemas/hookbench.schema.json': toText(toValidationSchema(projectFile)),
});
