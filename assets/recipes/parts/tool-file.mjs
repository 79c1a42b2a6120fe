import { resolvePath, getAgentFolder } from './paths.mjs';

/** The file that a call reads or writes. Old and new tools name that argument differently. */
export function getToolFile(payload) {
  const args = payload.toolCall?.args ?? {};
  const path = args.Path ?? args.TargetFile ?? args.AbsolutePath ?? args.SearchPath;
  return typeof path === 'string' ? resolvePath(path, getAgentFolder(payload)) : null;
}
