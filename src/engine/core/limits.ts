const MB = 1024 * 1024;

/** Hookbench's own limits. The host has none that we know of. */
export const LIMITS = {
  configBytes: MB,
  nesting: 200,
  payloadBytes: 16 * MB,
  outputBytes: 4 * MB,
  /** Of a regular expression, with its counted repeats written out. */
  patternLength: 4000,
} as const;

export function pastLimit(limit: keyof typeof LIMITS): string {
  const excess =
    limit === 'nesting'
      ? `nested more than ${LIMITS.nesting} deep`
      : limit === 'patternLength'
        ? `longer than ${LIMITS.patternLength} characters with its repeats written out`
        : `larger than ${LIMITS[limit] / MB} MB`;
  return `${excess}, which is Hookbench's limit, not the host's`;
}
