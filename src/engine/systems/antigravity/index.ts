// The public API of the features that only Antigravity has: import, pack, recipes and recording.
export type { PolicyDecision } from '../../../runtime/guard/model';
export { PRESET_RULES } from '../../../runtime/guard/rules';
export { AGENT_IDS, AGENTS, isAgentId, type AgentId } from '../../agents/agents';
export { findAgentsInUse } from '../../manage/agent-settings';
export { getReimportOffer } from './bridges/origin';
export { isAgyVersion } from '../../model/context';
export { NEWEST_AGY_VERSION } from './facts/fact';
export { getRuleOffers } from './guard/add-rule/offers';
export { planGuardRule } from './guard/add-rule/plan';
export { DECISION_SUMMARIES, PRESET_SUMMARIES } from './guard/policy/descriptions';
export { applyImport } from './import/apply';
export { findImportCandidates } from './import/source/candidates';
export type { ImportPlan, ImportRequest } from './import/model';
export { describeLoss, type PackItem } from './import/pack/items';
export { canBePacked, packPlugin, previewPack } from './import/pack/pack';
export type { PackChoices } from './import/pack/screen';
export { planImport } from './import/plan';
export { describeImportChanges, formatImport, summarizeImport } from './import/report/text';
export {
  addRecipe,
  describeAdded,
  findAddedRecipes,
  getRecipeDestinations,
  planAddRecipe,
  type RecipeEdit,
} from './recipes/add';
export {
  describeRequiredVersion,
  getRecipe,
  listRecipes,
  type CommandKind,
  type Recipe,
} from './recipes/catalog';
export { createRecipeExample } from './recipes/example';
export type { RecipeRequest } from './recipes/plan';
export { suggestCommands } from './recipes/project-commands';
export { describeSkill, getSkillDestinations, planAddSkill } from './recipes/skill';
export {
  openTranscriptFile,
  ConversationCatalog,
  type Conversation,
  type TitledConversation,
} from './recording/conversations/catalog';
export {
  readNewestEvents,
  openConversation,
  readConversationEvents,
  PRE_TOOL_USE,
} from './recording/conversations/events';
export {
  describeOrigin,
  findOrigin,
  getRecordedOrigin,
  moveToWorkspace,
} from './recording/conversations/origin';
export { readPastCalls } from './recording/conversations/past-calls';
export { StoppedCalls } from './recording/conversations/stopped-calls';
export {
  formatPlan,
  formatRow,
  formatSummary,
  formatRowReason,
  formatHeadline,
  describeCoverage,
  describeSources,
  formatComparison,
  getResult,
  getTimeCharts,
  getSummarySections,
} from './recording/conversations/summary-text';
export {
  Summarizer,
  getActions,
  addSourceNotes,
  getSourceNotes,
  keepSourceNotes,
  type ConversationSummary,
  type SummaryRow,
} from './recording/conversations/summary';
export {
  readTimeline,
  type CallStatus,
  type TimelineItem,
} from './recording/conversations/timeline';
export { startRecording, stopRecording } from './recording/recorder/recorder';
export {
  getRecorderStatus,
  RECORDING_PRIVACY,
  type RecorderStatus,
} from './recording/recorder/status';
export { containsText, matchesFilter, type EventFilter } from './recording/store/filter';
export {
  DEFAULT_STORE_LIMITS,
  readStoreLimits,
  writeStoreLimits,
  type StoreLimits,
} from './recording/store/limits';
export { EventStore, type RecordedEvent } from './recording/store/store';
export { isTranscriptRow } from './recording/transcripts/rows';
export { antigravity } from './system';
export { createTryEvent, resolveFileArgument, toAbsolutePath } from './tries';
export type { UpgradeItem } from './upgrade/model';
export { describeUpgrade, planUpgrade } from './upgrade/plan';
