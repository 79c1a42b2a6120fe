import { TIMEOUT_MS } from '../facts';
import { createExampleFile, createLoadRule, EXAMPLE_HOOK, EXAMPLE_PATH } from './load-rule';

export const teamTimeout = createLoadRule({
  name: 'team-timeout',
  summary: 'A timeout_ms that is out of range',
  doc: `The timeout is in milliseconds, from ${TIMEOUT_MS.min} to ${TIMEOUT_MS.max} (inferred).`,
  example: { files: { [EXAMPLE_PATH]: createExampleFile({ ...EXAMPLE_HOOK, timeout_ms: 30 }) } },
});
