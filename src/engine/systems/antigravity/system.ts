import keySchema from '../../../../schemas/hooks.keys.schema.json';
import { getHandlers } from '../../model/hook';
import type { HookSystem } from '../../model/system';
import type { JsonObject } from '../../text/json';
import { getWrappedScripts } from './bridges/bridged-handler';
import { isInAgentsFolder } from './discovery/custom-agents';
import { getOrigins } from './bridges/origin';
import { discover, getWatchedPaths, recognizeByPath } from './discovery/discover';
import {
  describeForeignFile,
  findSkippedFiles,
  getOtherAgentPaths,
} from './discovery/skipped-files';
import { editing } from './editing/index';
import { policies } from './guard/policy/support';
import { findGuard } from './guard/handler';
import { describeKnownFaults } from './known-faults';
import { loadFiles } from './loading/load';
import { compileMatcher } from './matcher';
import { SYSTEM_ID, type AgyFile } from './model';
import { createSamplePayload, getWorkspaces, identifyPayload, summarizePayload } from './payloads';
import { probeSupport, testSupport } from './probe/support';
import { planChain, startReplay } from './replay/chain';
import { blocksOnFailure } from './rules/handlers/consequence';
import { checkFile, RULES } from './rules/index';
import { isMarkedOff } from './rules/marked-off';
import { createTryEvent } from './tries';
import { findUntrusted } from './rules/locations/untrusted-workspace';
import { getVariables } from './variables';
import { EVENT_INFO, getTools } from './descriptions';

export const antigravity: HookSystem<AgyFile> = {
  id: SYSTEM_ID,
  title: 'Antigravity',
  fileName: /^hooks\.json$/,
  mayOwnPath: isInAgentsFolder,
  acceptsAnyFileName: true,
  isAlwaysShown: true,
  isFixedByDefault: true,
  events: EVENT_INFO,
  getTools,
  compileMatcher,
  getKeySchema: () => keySchema as unknown as JsonObject,
  discover,
  recognize: recognizeByPath,
  getWatchedPaths: (context) => [...getWatchedPaths(context), ...getOtherAgentPaths(context)],
  load: loadFiles,
  findSkipped: findSkippedFiles,
  findUntrusted,
  describeForeignFile,
  describeKnownFaults: (files, context) => describeKnownFaults(getHandlers(files), context),
  check: checkFile,
  blocksOnFailure,
  isMarkedOff: ({ node }) => isMarkedOff(node),
  rules: RULES,
  getVariables,
  getWrappedScripts,
  getOrigins,
  findGuard,
  plan: planChain,
  startReplay,
  createSample: createSamplePayload,
  createTryEvent,
  identify: identifyPayload,
  summarizePayload,
  getWorkspaces,
  editing,
  policies,
  probeSupport,
  testSupport,
  loadDiffSupport: async () => (await import('./diff/support')).diffSupport,
};
