import { createReadStream } from 'node:fs';
import { pipeline } from 'node:stream';
import { describeError, InputError } from '../../text/errors';

export type PayloadSource =
  { text: string } | { path: string } | { bytes: AsyncIterable<Uint8Array> };

const CHUNK_LENGTH = 256 * 1024;

/** Throws an InputError when the file can't be read. */
export async function* textChunks(source: PayloadSource): AsyncGenerator<string> {
  if ('text' in source) {
    for (let at = 0; at < source.text.length; at += CHUNK_LENGTH) {
      yield source.text.slice(at, at + CHUNK_LENGTH);
    }
    return;
  }
  const { DecodeStream } = await import('encoding-sniffer');
  // Only a byte order mark can overrule the label, so three bytes are enough to wait for.
  const decoder = new DecodeStream({ transportLayerEncodingLabel: 'utf-8', maxBytes: 3 });
  const bytes =
    'path' in source
      ? createReadStream(source.path, { highWaterMark: CHUNK_LENGTH })
      : source.bytes;
  try {
    // A failure reaches the loop, since the pipeline destroys the decoder with it.
    yield* pipeline(bytes, decoder, () => undefined) as AsyncIterable<string>;
  } catch (error) {
    if (!(error instanceof Error && 'syscall' in error)) throw error;
    const name = 'path' in source ? source.path : 'The input';
    throw new InputError(`${name} can't be read: ${describeError(error)}.`);
  }
}
