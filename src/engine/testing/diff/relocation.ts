// Translates the repository's path, however a file or a payload spells it, to a copy's and back.
import { relative } from 'node:path';
import { escapeRegExp } from '../../text/format';
import { mapStrings, type JsonValue } from '../../text/json';
import { isInside, resolveRealPath } from '../../text/paths';

const HOME_SPELLINGS = ['~', '$HOME', '${HOME}'];

const toSlashes = (path: string): string => path.replaceAll('\\', '/');
const escapeForShell = (path: string): string => path.replace(/[ ()&']/g, '\\$&');
const escapeForJson = (path: string): string => JSON.stringify(path).slice(1, -1);

const ENCODINGS = [
  (path: string): string => path,
  toSlashes,
  escapeForJson,
  escapeForShell,
  (path: string): string => escapeForJson(escapeForShell(path)),
];

export class Relocation {
  private readonly replacements = new Map<string, string>();
  private readonly pattern: RegExp;

  constructor(
    private readonly root: string,
    private readonly copy: string,
    home: string,
  ) {
    const fromHome = isInside(root, home) ? toSlashes(relative(home, root)) : '';
    const names = [
      root,
      resolveRealPath(root),
      ...(fromHome ? HOME_SPELLINGS.map((start) => `${start}/${fromHome}`) : []),
    ];
    for (const encode of ENCODINGS.toReversed()) {
      for (const name of names) this.replacements.set(encode(name), encode(copy));
    }
    const choices = this.spellings.sort((a, b) => b.length - a.length).map(escapeRegExp);
    this.pattern = new RegExp(
      String.raw`(?<![\p{L}\p{N}_.}])(?:${choices.join('|')})(?!\.?[\p{L}\p{N}_-])`,
      'gu',
    );
  }

  get spellings(): string[] {
    return [...this.replacements.keys()];
  }

  toCopy<T extends JsonValue>(value: T): T {
    return mapStrings(value, (text) =>
      text.replace(this.pattern, (found) => this.replacements.get(found) ?? found),
    );
  }

  toReal<T extends JsonValue>(value: T): T {
    return mapStrings(value, (text) =>
      ENCODINGS.reduce(
        (done, encode) => done.replaceAll(encode(this.copy), () => encode(this.root)),
        text,
      ),
    );
  }
}
