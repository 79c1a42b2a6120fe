// The last line of a script that Hookbench writes for one hook. Its checksums tell later, in any
// version, whether the user has changed the script or the tests that came with it.
import { getChecksum } from '../text/checksum';
import { mapStrings, type JsonValue } from '../text/json';

const STAMP = /^(?:\/\/|#) Hookbench stamp v1 (\w+) (\w+): .*\n?/m;

export interface Stamp {
  isUnchanged: boolean;
  /** The result of `hashTests` for the tests that came with the script. */
  tests: string;
}

/** It doesn't depend on the file's layout or on the hook's name, so it outlasts a rename. */
export function hashTests(text: string, hook: string): string {
  const withoutName = (key: string, value: JsonValue): JsonValue =>
    key === 'succeeded' || key === 'ran' || key === 'notRan'
      ? mapStrings(value, (name) => (name === hook ? '' : name))
      : value;
  return getChecksum(JSON.stringify(JSON.parse(text), withoutName));
}

export function addStamp(script: string, comment: string, testsHash: string): string {
  const sums = `${getChecksum(script)} ${testsHash}`;
  return `${script.trimEnd()}\n\n${comment} Hookbench stamp v1 ${sums}: deleting the hook deletes this file only if it is unchanged.\n`;
}

export function readStamp(script: string): Stamp | null {
  const text = script.replaceAll('\r\n', '\n');
  const [, sum, tests] = STAMP.exec(text) ?? [];
  return tests ? { isUnchanged: sum === getChecksum(text.replace(STAMP, '')), tests } : null;
}
