import { START } from '../../../text/span';
import { SCAN_LIMITS } from '../scan';
import type { SdkRule } from './sdk-rule';

export const scanEnded: SdkRule = {
  name: 'sdk-scan-ended',
  summary: 'A workspace too large to search completely for SDK hooks',
  doc: 'The search goes breadth first, and stops at Hookbench’s own limits. This is reported on the first SDK file that was found. Even with none, the result says that the search was cut short, and `--strict` fails unless this rule is ignored.',
  example: {},
  *check({ location }) {
    if (!location.reportsIncompleteScan) return;
    const { folders, files } = SCAN_LIMITS;
    yield {
      severity: 'warning',
      effect: 'risk',
      message: `This workspace is too large to search completely for SDK hooks. Some may be missing, because Hookbench stops after ${folders} folders or ${files} Python files.`,
      suggestion: 'Add large folders that have no hooks to .gitignore or .ignore.',
      span: START,
    };
  },
};
