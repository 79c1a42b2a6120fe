import { open, type FileHandle } from 'node:fs/promises';
import { describeError, InputError } from '../../../../text/errors';
import { LIMITS } from '../../../../text/limits';

export interface Line {
  number: number;
  offset: number;
  length: number;
  /** Null when it is past the limit on a payload's size. */
  text: string | null;
}

const BLOCK_BYTES = 64 * 1024;
const NEWLINE = 0x0a;

/** Reads a file of any length one block at a time: line by line, or at a line's known offset. */
export class LineFile {
  private block = Buffer.alloc(BLOCK_BYTES);
  private loaded = { from: 0, to: 0 };

  private constructor(private readonly handle: FileHandle) {}

  static async open(path: string): Promise<LineFile> {
    try {
      return new LineFile(await open(path));
    } catch (error) {
      throw new InputError(`${path} can't be read: ${describeError(error)}.`);
    }
  }

  /** The lines that begin before `until`, a byte offset. It stops early at an oversized line that crosses it. */
  async *readLines(until = Infinity): AsyncGenerator<Line> {
    let [number, offset, searched] = [1, 0, 0];
    while (offset < until) {
      if (!this.isLoaded(searched, 1)) await this.load(searched, BLOCK_BYTES);
      const { from, to } = this.loaded;
      const found = this.block.subarray(0, to - from).indexOf(NEWLINE, searched - from);
      const isAtEnd = to === searched;
      searched = found < 0 ? to : from + found + 1;
      const length = searched - offset;
      if (searched > until && length > LIMITS.payloadBytes) return;
      if (found < 0 && !isAtEnd) continue;
      if (length === 0) return;
      const text = length > LIMITS.payloadBytes ? null : await this.readText(offset, length);
      yield { number: number++, offset, length, text };
      offset = searched;
    }
  }

  /** Trimmed, which also takes off a byte order mark and a carriage return. */
  async readText(offset: number, length: number): Promise<string> {
    if (!this.isLoaded(offset, length)) await this.load(offset, length);
    const { from, to } = this.loaded;
    return this.block.toString('utf8', offset - from, Math.min(offset + length, to) - from).trim();
  }

  close(): Promise<void> {
    return this.handle.close();
  }

  private isLoaded(offset: number, length: number): boolean {
    return offset >= this.loaded.from && offset + length <= this.loaded.to;
  }

  private async load(from: number, length: number): Promise<void> {
    if (length > this.block.length) this.block = Buffer.alloc(length);
    const wanted = Math.max(length, BLOCK_BYTES);
    const { bytesRead } = await this.handle.read(this.block, 0, wanted, from);
    this.loaded = { from, to: from + bytesRead };
  }
}
