// The first line of every generated runtime. It tells which version a project has installed.

export function formatRuntimeHeader(name: string, version: number): string {
  return `// Hookbench ${name}, version ${version}. @generated: do not edit.`;
}

/** Null for a text with no such line. A project's tools may have put a licence above it. */
export function parseRuntimeVersion(name: string, text: string): number | null {
  const version = new RegExp(`^// Hookbench ${name}, version (\\d+)\\.`, 'm').exec(text)?.[1];
  return version === undefined ? null : Number(version);
}
