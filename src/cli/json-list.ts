import { JSON_VERSION, toJson, write } from './output';

/** Prints `{ "version": 1, KEY: [...], ... }` an item at a time, so that no list is too long. */
export class JsonList {
  private isEmpty = true;

  constructor(private readonly key: string) {}

  async add(item: object): Promise<void> {
    const prefix = this.isEmpty ? this.formatStart() : ',';
    this.isEmpty = false;
    await write(`${prefix}\n    ${toJson(item).replaceAll('\n', '\n    ')}`);
  }

  /** `rest` holds the members that follow the list. */
  async end(rest: { notes: string[]; [key: string]: unknown }): Promise<void> {
    await write(`${this.isEmpty ? this.formatStart() : '\n  '}],${toJson(rest).slice(1)}\n`);
  }

  private formatStart(): string {
    return `{\n  "version": ${JSON_VERSION},\n  "${this.key}": [`;
  }
}
