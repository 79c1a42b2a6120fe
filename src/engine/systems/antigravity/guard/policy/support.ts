import { basename, dirname, join } from 'node:path';
import type { PolicySupport } from '../../../../model/system';
import { HOOKS_FILE } from '../../facts/locations';
import { findGuard } from '../handler';

export const policies: PolicySupport = {
  getPath: (ref, context) => findGuard(ref, context)?.policy ?? null,
  getHookFilePath: (path) =>
    basename(dirname(path)) === 'hooks' ? join(dirname(dirname(path)), HOOKS_FILE) : null,
  check: async (...args) => (await import('./check')).checkPolicy(...args),
};
