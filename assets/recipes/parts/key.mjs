import { createHash } from 'node:crypto';

/** Hashes any text, such as a path or a conversation's id, into a file name. */
export function toFileKey(text) {
  return createHash('sha256').update(String(text)).digest('hex').slice(0, 24);
}
