export { applyFileActions } from './checking/file-actions';
export { fixAll, type AppliedFix, type FixedText } from './checking/fix-all';
export { fixOnDisk, fixTargets, isWorkspacesOwn, type FixedFile } from './checking/fix-files';
export { checkFile } from './checking/report';
export { getScripts, type ScriptReference } from './checking/scripts';
export { openTargets } from './checking/targets';
export { getAllRules, requireKnownRules } from './checking/rule-names';
