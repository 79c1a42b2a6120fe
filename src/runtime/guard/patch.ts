// Codex changes any number of files with one patch, through its tool or the apply_patch command.

export function readPatch(patch: string): { path: string; content: string }[] {
  const files: { path: string; added: string[] }[] = [];
  for (const line of patch.split('\n')) {
    const path = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)/.exec(line.trim())?.[1];
    if (path) files.push({ path: path.trim(), added: [] });
    else if (line.startsWith('+')) files.at(-1)?.added.push(line.slice(1));
  }
  return files.map(({ path, added }) => ({ path, content: added.join('\n') }));
}
