/** Tells whether a file was changed. It is the same for one that Git has checked out with CRLF. */
export function getChecksum(text: string): string {
  return getSha256(text.replaceAll('\r\n', '\n').trim()).slice(0, 8);
}

export function getSha256(text: string): string {
  // Loading this module would slow every `check`, and most need no checksum.
  // eslint-disable-next-line @typescript-eslint/no-require-imports
  const { createHash } = require('node:crypto') as typeof import('node:crypto');
  return createHash('sha256').update(text).digest('hex');
}
