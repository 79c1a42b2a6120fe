import { START } from '../../../text/span';
import { SCAN_BOUNDS } from '../scan';
import type { SdkRule } from './subject';

export const scanEnded: SdkRule = {
  name: 'sdk-scan-ended',
  summary: 'A workspace too large to search to its end for SDK hooks',
  doc: 'The search goes breadth first, and has bounds of Hookbench’s own. It is reported once, on the first SDK file that was found.',
  example: {},
  *check({ place }) {
    if (!place.reportsCutScan) return;
    const { folders, files } = SCAN_BOUNDS;
    yield {
      severity: 'warning',
      effect: 'risk',
      message: `Other SDK hooks may be missing: the search of this workspace ended at Hookbench's limit of ${folders} folders or ${files} Python files. List the large folders that hold no hooks in .gitignore or .ignore.`,
      span: START,
    };
  },
};
