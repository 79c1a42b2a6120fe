import { getChecksum } from '../../src/engine/text/checksum';
import { formatChecksumLine, formatRuntimeHeader, splitAtChecksum } from '../../src/runtime/header';

/** A working guard with other code than today's, as an earlier release would have written it. */
export function toOlderRuntime(text: string): string {
  const code = `${splitAtChecksum(text)!.code}void 0;\n`;
  return `${formatRuntimeHeader('guard', 0)}\n${formatChecksumLine(getChecksum(code))}${code}`;
}
