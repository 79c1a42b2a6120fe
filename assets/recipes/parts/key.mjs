import { createHash } from 'node:crypto';

/** A file name that stands for any text, such as a path or a conversation's id. */
export function toFileKey(text) {
  return createHash('sha256').update(String(text)).digest('hex').slice(0, 24);
}
