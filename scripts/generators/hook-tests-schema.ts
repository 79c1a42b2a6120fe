import { createTestFileSchema } from '../../src/engine/testing/schema';
import type { Generator } from '../generated-files';

export const generate: Generator = () => ({
  'schemas/hook-tests.schema.json': `${JSON.stringify(createTestFileSchema())}\n`,
});
