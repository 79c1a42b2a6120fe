// The first line of every generated runtime. It tells which version a project has installed.

export function formatRuntimeHeader(name: string, version: number): string {
  return `// Hookbench ${name}, version ${version}. @generated: do not edit.`;
}

/** Null for a text with no such line. A project's tools may have put a licence above it. */
export function parseRuntimeVersion(name: string, text: string): number | null {
  const version = new RegExp(`^// Hookbench ${name}, version (\\d+)\\.`, 'm').exec(text)?.[1];
  return version === undefined ? null : Number(version);
}

/** The last line before the code. Its checksum covers all that follows it. */
export function formatChecksumLine(checksum: string): string {
  return `// Checksum ${checksum}: Hookbench replaces or deletes this file only if it is unchanged.`;
}

export function splitAtChecksum(text: string): { checksum: string; code: string } | null {
  const found = /^\/\/ Checksum (\w+): .*/m.exec(text);
  if (!found) return null;
  return { checksum: found[1] as string, code: text.slice(found.index + found[0].length) };
}
