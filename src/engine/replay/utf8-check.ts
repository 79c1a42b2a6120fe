import type { JsonObject } from '../text/json';

/** The first byte of either byte order mark of UTF-16 is at least this. */
const UTF16_MARK = 0xfe;

/** Tells a replacement character that decoding put into a log from one that the log really holds. */
export class Utf8Check {
  private isInvalid = false;

  /** Passes the bytes on as they are. */
  async *watch(bytes: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
    const decoder = new TextDecoder('utf-8', { fatal: true });
    let firstByte: number | undefined;
    for await (const chunk of bytes) {
      firstByte ??= chunk[0];
      try {
        if (!this.isInvalid && (firstByte ?? 0) < UTF16_MARK)
          decoder.decode(chunk, { stream: true });
      } catch {
        this.isInvalid = true;
      }
      yield chunk;
    }
  }

  hasGarbled(record: JsonObject): boolean {
    return this.isInvalid && JSON.stringify(record).includes('\uFFFD');
  }
}
