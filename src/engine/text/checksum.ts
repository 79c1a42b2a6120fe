import { createHash } from 'node:crypto';

/** Tells whether a file was changed. It is the same for one that Git has checked out with CRLF. */
export function getChecksum(text: string): string {
  const plain = text.replaceAll('\r\n', '\n').trim();
  return createHash('sha256').update(plain).digest('hex').slice(0, 8);
}
