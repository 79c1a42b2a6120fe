import { projectFile } from '../../src/engine/check/project/schema-source';
import { toCompletionSchema, toValidationSchema } from '../../src/engine/model/schema';
import { policyFile } from '../../src/engine/systems/antigravity/guard/policy/schema-source';
import { mergeDeep } from '../../src/engine/text/json';
import type { Generator } from '../generated-files';

const toText = (schema: object): string => `${JSON.stringify(schema, null, 2)}\n`;

/** Both formats accept this key. It is not offered, since the language server needs none. */
const SCHEMA_KEY = { properties: { $schema: { type: 'string' } } };

export const generate: Generator = () =>
  Object.fromEntries(
    Object.entries({ hookbench: projectFile, policy: policyFile }).flatMap(([name, source]) => [
      [`schemas/${name}.keys.schema.json`, toText(toCompletionSchema(source))],
      [`schemas/${name}.schema.json`, toText(mergeDeep(toValidationSchema(source), SCHEMA_KEY))],
    ]),
  );
