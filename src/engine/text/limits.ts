const MB = 1024 * 1024;

/** Hookbench's own limits. No hook system has any that we know of. */
export const LIMITS = {
  configBytes: MB,
  nesting: 200,
  payloadBytes: 16 * MB,
  outputBytes: 4 * MB,
  /** Of a regular expression, with its counted repeats written out. */
  patternLength: 4000,
} as const;

const DESCRIPTIONS: Record<keyof typeof LIMITS, string> = {
  configBytes: `larger than ${LIMITS.configBytes / MB} MB`,
  nesting: `nested more than ${LIMITS.nesting} deep`,
  payloadBytes: `larger than ${LIMITS.payloadBytes / MB} MB`,
  outputBytes: `larger than ${LIMITS.outputBytes / MB} MB`,
  patternLength: `longer than ${LIMITS.patternLength} characters with its repeats written out`,
};

export function describeLimit(limit: keyof typeof LIMITS): string {
  return `${DESCRIPTIONS[limit]}, which is Hookbench's own limit`;
}
