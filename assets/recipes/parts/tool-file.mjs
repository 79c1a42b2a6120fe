import { resolvePath, getAgentFolder } from './paths.mjs';

/** The file that a call reads or writes, under the argument names of both generations of tools. */
export function getToolFile(payload) {
  const args = payload.toolCall?.args ?? {};
  const path = args.Path ?? args.TargetFile ?? args.AbsolutePath ?? args.SearchPath;
  return typeof path === 'string' ? resolvePath(path, getAgentFolder(payload)) : null;
}
