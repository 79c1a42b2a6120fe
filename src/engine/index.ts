// The engine's public API, for the command line, the language server and the extension. Features
// that only Antigravity has are exported by systems/antigravity/index.ts.
export {
  fixAll,
  getHeldFixes,
  hasSafeFix,
  previewFix,
  reviewFixes,
  type HeldFix,
} from './check/fix-all';
export { fixTargets, belongsToWorkspace, type FixedFile } from './check/fix-files';
export {
  CONFIGURED_SYSTEMS,
  findHook,
  loadHookSet,
  openHookFile,
  needsLanguageServer,
  needsScan,
  openForEditor,
  openNamedFile,
  requireReadable,
  type OpenedFile,
} from './check/hook-set';
export { getKnownFaults, getUnchecked, getUncheckedParts, getUntrusted } from './check/coverage';
export { getReports, HookCache, type CheckedSet } from './check/hook-cache';
export {
  checkDataFiles,
  checkDataTargets,
  getUncheckedData,
  openDataFile,
} from './check/data-files';
export { createIgnoreEdit, getIgnoreOffers, type IgnoreRequest } from './check/project/add-ignore';
export { createProjectContext, getProjectFiles, PROJECT_FILE_NAME } from './project/files';
export { checkIgnoreSetting } from './check/project/editor-setting';
export { createIgnoreTest } from './project/ignored';
export { checkFile } from './check/report';
export {
  describeUnknownRule,
  getAllRules,
  getProbeRules,
  requireKnownRules,
} from './check/rule-names';
export { getRuleDocsLineUrl, getRuleDocsUrl, RULE_DOCS_PATH } from './check/rule-docs';
export {
  getHookAndScriptPaths,
  getOrigins,
  getPolicyPath,
  getScripts,
  type ScriptReference,
} from './check/scripts';
export { findTargets, openTargets } from './check/targets';
export { createDebugger, getDebugScripts, type DebugTarget } from './debug/debugger';
export { applyEdit, getEditedFiles } from './edit/apply-edit';
export { keepChangedFiles } from './edit/undo';
export type { Buffers } from './edit/transaction';
export { planAddHandler, type HandlerAction, type HandlerRequest } from './manage/add-handler';
export { createScriptCommand, findNearbyScripts } from './manage/existing-script';
export { addWarnings, previewEdit } from './manage/preview-edit';
export { createHookFileEdit, planHookEdit, type Plan } from './manage/plan';
export {
  planDelete,
  planDuplicate,
  planHandlerChange,
  planHandlerMove,
  planHandlerRemoval,
  planRename,
  type HandlerChanges,
} from './manage/hook-plans';
export { findInterpreter, LANGUAGES } from './manage/languages';
export {
  getEditableHooks,
  getHookDestinations,
  locateHook,
  type HookInFile,
} from './manage/locate';
export { isNameTaken, requireNewName, suggestName, toHookName } from './manage/names';
export {
  findShadowingEntries,
  planDisableInWorkspace,
  planEnableInWorkspace,
  planPluginToggle,
  createToggleEdit,
  getPluginWarnings,
} from './manage/toggles';
export { createMatcher, getToolChoices, getListedTools } from './manage/tools';
export { planTransfer, getTransferTargets, type Transfer } from './manage/transfer';
export { createContext, type Context } from './model/context';
export type { CheckedDataFile } from './model/data-file';
export {
  isNote,
  isSameEvent,
  toSourcedEvent,
  TRY_KINDS,
  type EventId,
  type SourcedEvent,
  type Turn,
  type ToolInfo,
  type Try,
  type ValueType,
} from './model/event';
export type {
  FileAction,
  FileReport,
  Fix,
  Finding,
  RuleExample,
  RuleInfo,
  Severity,
} from './model/finding';
export { formatFinding } from './model/finding';
export type { HookEdit } from './model/hook-edit';
export {
  getHandlers,
  getHooks,
  type ConfigLocation,
  type Handler,
  type HandlerRef,
  type Hook,
  type HookFile,
  type HookSet,
  type HookState,
  type Scope,
} from './model/hook';
export type { EventInfo, HookSystem, ReplayOptions } from './model/system';
export {
  createNote,
  findNote,
  OUTCOMES,
  type HookEvent,
  type Note,
  type Outcome,
  type Step,
  type StepStatus,
  type Trace,
} from './model/trace';
export { formatUnchecked, isFullyCovered, type Unchecked } from './model/unchecked';
export type { WorkspaceEdit } from './model/workspace-edit';
export {
  getCauses,
  getOutputFolders,
  getShortModelMessages,
  getStatedReason,
} from './replay/cause';
export { formatCommandLine } from './replay/command-line';
export { findLocations, type LocationLink, type SourceLocation } from './replay/locations';
export { summarizeEvent, toOneLine } from './replay/event-summary';
export { OutcomeCounter } from './replay/outcome-counter';
export {
  readPayloads,
  RECORD_OVER_LIMIT,
  type PayloadInput,
  type PayloadRecord,
} from './replay/read-payloads';
export { REDACTED, redactSecrets } from './replay/redact';
export { rerootEvent } from './replay/reroot';
export {
  createSampleEvent,
  findEvent,
  getSystemsInUse,
  identifyEvents,
  planEvent,
  replayEvent,
  ReplaySession,
} from './replay/session';
export {
  describeChangedArguments,
  findTraceLinks,
  formatTrace,
  getTraceCaveat,
  getTraceTone,
  OUTCOME_TONES,
  type Paint,
  type Tone,
} from './replay/trace-text';
export { describeVerdict } from './replay/verdict-line';
export { findSystem, getSystem, SYSTEMS } from './systems/registry';
export { translateEvent } from './systems/translate';
export {
  describeLoadError,
  getTestFolder,
  getTestFolders,
  getUserTestFolder,
  isUserTestFile,
  listTestFiles,
  loadTestFile,
  resolveTestFiles,
} from './testing/files';
export { diffHooks } from './testing/diff/diff';
export { hasCommits } from './testing/diff/git';
export type { Change, DiffProgress, Direction, HookDiff } from './testing/diff/model';
export {
  formatDiffProgress,
  formatOrigin,
  formatTransition,
  groupChanges,
  summarizeDiff,
} from './testing/diff/text';
export { createJunitReport } from './testing/junit';
export type { HookTest, TestDefinition, TestFile, TestResult } from './testing/model';
export { createTestEvent } from './testing/payload';
export { readHandlerFiles } from './testing/handler-source';
export {
  getHandlersToProbe,
  getUnprobed,
  probeHooks,
  type ProbeReport,
} from './testing/probe/probe';
export { affectsHooks, findUntestedHandlers, getUntestedHooks } from './testing/coverage';
export { getUncheckedByTests, summarizeFailure, formatFailure, hasPassed } from './testing/report';
export { getTestContext, runTests } from './testing/run';
export { toTableLine, type TableLine } from './testing/command-table';
export { createTestFromTrace, findDecidingStep, saveTest } from './testing/save';
export { describeError, EditError, getErrorCode, InputError, PayloadError } from './text/errors';
export {
  didYouMean,
  escapeControlCharacters,
  escapeNotification,
  formatCount,
  formatDuration,
  formatList,
  formatTime,
  quote,
  truncate,
  wrapText,
} from './text/format';
export { getSourceText, parseJsonDocument } from './text/json-document';
export { isJsonObject, mapStrings, mergeDeep, type JsonObject, type JsonValue } from './text/json';
export { LIMITS } from './text/limits';
export { PathWatcher } from './text/path-watcher';
export {
  findGitRoot,
  formatPath,
  isFile,
  isFolder,
  isInside,
  listFolder,
  PLATFORMS,
  resolveRealPath,
  tryStat,
  type Platform,
} from './text/paths';
export {
  applyTextEdits,
  bisect,
  createPositionFinder,
  getEnd,
  toSpan,
  type Position,
  type Span,
  type TextEdit,
} from './text/span';
