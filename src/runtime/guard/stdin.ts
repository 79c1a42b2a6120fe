// Reads the payload without process.stdin, whose streams would slow the start of every tool call.
import { readSync } from 'node:fs';
import { getErrorCode } from '../../engine/text/errors';
import type { JsonObject } from '../../engine/text/json';
import { describeLimit, LIMITS } from '../../engine/text/limits';
import { parseObject } from '../bridge/payload';

const CHUNK_BYTES = 65_536;
const RETRY_MS = 2;

/** Null if stdin holds no JSON object. It may be left open, so this stops once the JSON is whole. */
export function readStdin(): JsonObject | null {
  const chunks: Buffer[] = [];
  const parse = (): JsonObject | null => parseObject(Buffer.concat(chunks).toString().trim());
  for (let size = 0, chunk = readChunk(); chunk.length > 0; chunk = readChunk()) {
    size += chunk.length;
    if (size > LIMITS.payloadBytes) throw new Error(`the call is ${describeLimit('payloadBytes')}`);
    chunks.push(chunk);
    const payload = chunk.toString('latin1').trimEnd().endsWith('}') ? parse() : null;
    if (payload) return payload;
  }
  return null;
}

function readChunk(): Buffer {
  const buffer = Buffer.allocUnsafe(CHUNK_BYTES);
  for (;;) {
    try {
      return buffer.subarray(0, readSync(0, buffer));
    } catch (error) {
      // On Windows, the end of a pipe is an error.
      if (getErrorCode(error) === 'EOF') return buffer.subarray(0, 0);
      if (getErrorCode(error) !== 'EAGAIN') throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
