import { toCompletionSchema, toValidationSchema } from '../../src/engine/model/schema';
import { teamHooksFile } from '../../src/engine/systems/goldengoose/schema-source';
import type { Generator } from '../generated-files';

export const generate: Generator = () =>
  Object.fromEntries(
    Object.entries({
      'schemas/team-hooks.keys.schema.json': toCompletionSchema(teamHooksFile),
      'schemas/team-hooks.schema.json': toValidationSchema(teamHooksFile),
    }).map(([path, schema]) => [path, `${JSON.stringify(schema, null, 2)}\n`]),
  );
