import { homedir } from 'node:os';
import { resolve } from 'node:path';

/** Where the agent works. This script's own working directory is the folder of hooks.json. */
export function getAgentFolder({ toolCall, cwd, workspacePaths }) {
  return resolve(cwd || workspacePaths?.[0] || '..', toolCall?.args?.Cwd ?? '');
}

export function resolvePath(path, folder) {
  return resolve(folder, path.replace(/^~(?=$|[\\/])/, homedir));
}
