import type { JsonObject } from '../text/json';
import { LIMITS } from '../text/limits';

export type SplitError = 'not-an-object' | 'unterminated' | 'invalid' | 'nesting' | 'payloadBytes';

/** A top-level object, or a stretch of text that should have been one. */
export type Segment = { line: number; startsLine: boolean } & (
  { value: JsonObject; error?: undefined } | { error: SplitError }
);

/** The object being read. Its text is dropped as soon as it exceeds a limit. */
interface OpenObject {
  line: number;
  startsLine: boolean;
  text: string;
  bytes: number;
  exceededLimit: SplitError | null;
  depth: number;
  /** By depth, where each open object began; null for an array. */
  starts: (Start | null)[];
  /** The inner object that has just ended. If the outer one was cut off, it is the next record. */
  lastInner: (Start & { end: number }) | null;
}
type Start = { offset: number; line: number };

/** The number of escapes is capped, since each uses space on the regex engine's stack. */
const STRING_CONTENT = /[^"\\\n]*(?:\\[^\n][^"\\\n]*){0,1000}/y;
const TRAILING_OBJECT_START = /\{[ \r]*"?$/;

/**
 * Finds the top-level JSON objects in text that arrives in chunks, whatever lies between them.
 * Streaming parsers give up at the first error. This one follows just enough of the grammar to see
 * where a record was cut off and the next began, and leaves the parsing to `JSON.parse`.
 */
export class ObjectSplitter {
  private segments: Segment[] = [];
  private open: OpenObject | null = null;
  private line = 1;
  private atLineStart = true;
  private isInOtherText = false;
  private outerDepth = 0;
  private string: 'no' | 'inside' | 'escaped' = 'no';
  private previous = '';
  private chunk = '';
  /** The offset in the chunk up to which the open object's text has been copied. */
  private from = 0;

  push(chunk: string): Segment[] {
    this.scan(chunk);
    return this.segments.splice(0);
  }

  end(): Segment[] {
    if (this.open) this.abandon(this.open);
    return this.segments.splice(0);
  }

  private scan(chunk: string): void {
    [this.chunk, this.from] = [chunk, 0];
    for (let at = 0; at < chunk.length; at++) {
      if (this.string === 'inside') {
        STRING_CONTENT.lastIndex = at;
        STRING_CONTENT.test(chunk);
        at = STRING_CONTENT.lastIndex;
        if (at === chunk.length) break;
      }
      const character = chunk.charAt(at);
      while (this.open && !this.consume(this.open, character, at)) this.restart(this.open, at);
      if (this.from > at) continue;
      if (!this.open) this.scanBetweenObjects(character, at);
      if (character === '\n') this.line++;
    }
    if (this.open) this.appendText(this.open, chunk.length);
  }

  /** An array of records is read as its records, so its brackets and commas are skipped. */
  private scanBetweenObjects(character: string, at: number): void {
    const { line, atLineStart: startsLine } = this;
    if (character === '{') {
      const starts = [null];
      this.open = {
        line,
        startsLine,
        text: '',
        bytes: 0,
        exceededLimit: null,
        depth: 1,
        starts,
        lastInner: null,
      };
      [this.from, this.previous, this.isInOtherText] = [at, '{', false];
    } else if (character === '[') {
      if (this.outerDepth++ === LIMITS.nesting)
        this.segments.push({ line, startsLine, error: 'nesting' });
    } else if (character === ']') {
      this.outerDepth = Math.max(0, this.outerDepth - 1);
    } else if (!this.isInOtherText && /[^\s,]/.test(character)) {
      this.isInOtherText = true;
      this.segments.push({ line, startsLine: false, error: 'not-an-object' });
    }
    this.atLineStart = character === '\n';
  }

  /** False if this character can't continue a valid JSON object. */
  private consume(open: OpenObject, character: string, at: number): boolean {
    if (this.string !== 'no') {
      if (character === '\n') return false;
      if (this.string === 'escaped') this.string = 'inside';
      else if (character === '"') this.string = 'no';
      else if (character === '\\') this.string = 'escaped';
      return true;
    }
    if (character <= ' ') return true;
    if (!this.mayFollow(open, character)) return false;
    this.previous = character;
    if (character === '"') {
      this.string = 'inside';
      open.lastInner = null;
    } else if (character === '{' || character === '[') this.enter(open, character, at);
    else if (character === '}' || character === ']') this.leave(open, at);
    return true;
  }

  private mayFollow({ depth, starts }: OpenObject, character: string): boolean {
    const { previous } = this;
    if (character === ':') return previous === '"';
    if (character === '{') {
      const isInArray = depth > 1 && !starts[depth - 1];
      return previous === ':' || previous === '[' || (previous === ',' && isInArray);
    }
    const endedValue = previous === '"' || previous === '}' || previous === ']';
    return !endedValue || character === ',' || character === '}' || character === ']';
  }

  private enter(open: OpenObject, bracket: string, at: number): void {
    const offset = open.text.length + at - this.from;
    if (open.depth >= LIMITS.nesting) open.exceededLimit ??= 'nesting';
    else open.starts[open.depth] = bracket === '{' ? { offset, line: this.line } : null;
    open.depth++;
    open.lastInner = null;
  }

  private leave(open: OpenObject, at: number): void {
    const start = open.starts[--open.depth];
    open.lastInner = start ? { ...start, end: open.text.length + at + 1 - this.from } : null;
    if (open.depth > 0) return;
    this.appendText(open, at + 1);
    const { line, startsLine, exceededLimit, text } = open;
    this.segments.push({
      line,
      startsLine,
      ...(exceededLimit ? { error: exceededLimit } : parseObject(text)),
    });
    this.open = null;
  }

  private appendText(open: OpenObject, until: number): void {
    const part = this.chunk.slice(this.from, until);
    this.from = until;
    if (!open.exceededLimit) open.bytes += Buffer.byteLength(part);
    if (open.bytes > LIMITS.payloadBytes) open.exceededLimit ??= 'payloadBytes';
    open.text = open.exceededLimit ? part.slice(-16) : open.text + part;
  }

  /**
   * Gives up on the open object. If it was cut off inside a string, the quote in the next record's
   * `{"` was taken for the end of that string, so those characters are scanned again.
   */
  private restart(open: OpenObject, at: number): void {
    this.appendText(open, at);
    const nextStart =
      this.previous === '"' && TRAILING_OBJECT_START.exec(open.text.slice(1).slice(-16));
    const { chunk } = this;
    this.atLineStart = open.text.endsWith('\n');
    this.abandon(open);
    if (nextStart) this.scan(nextStart[0]);
    [this.chunk, this.from] = [chunk, at];
  }

  private abandon({ line, startsLine, exceededLimit, lastInner, text }: OpenObject): void {
    this.segments.push({ line, startsLine, error: exceededLimit ?? 'unterminated' });
    if (lastInner && !exceededLimit) {
      const inner = parseObject(text.slice(lastInner.offset, lastInner.end));
      this.segments.push({ line: lastInner.line, startsLine: false, ...inner });
    }
    [this.open, this.string] = [null, 'no'];
  }
}

function parseObject(text: string): { value: JsonObject } | { error: SplitError } {
  try {
    return { value: JSON.parse(text) as JsonObject };
  } catch {
    return { error: 'invalid' };
  }
}
