import type { HookSystem } from '../../model/system';
import { getWrappedScripts } from './bridges/bridged-handler';
import { discover, getWatchedPaths, recognizeByPath } from './discovery/discover';
import { editing } from './editing/index';
import { loadFiles } from './loading/load';
import { compileMatcher } from './matcher';
import { SYSTEM_ID, type AgyFile } from './model';
import { summarizePayload } from './payload-summary';
import { createSamplePayload, getWorkspaces, identifyPayload } from './payloads';
import { probeSupport, testSupport } from './probe/support';
import { planChain, startReplay } from './replay/chain';
import { checkFile, RULES } from './rules/index';
import { getKeySchema } from './schema';
import { getVariables } from './variables';
import { EVENT_INFO, getTools } from './vocabulary';

export const antigravity: HookSystem<AgyFile> = {
  id: SYSTEM_ID,
  title: 'Antigravity',
  fileName: /^hooks\.json$/,
  acceptsAnyFileName: true,
  isAlwaysShown: true,
  isFixedByDefault: true,
  events: EVENT_INFO,
  getTools,
  compileMatcher,
  getKeySchema,
  discover,
  recognize: recognizeByPath,
  getWatchedPaths,
  load: loadFiles,
  check: checkFile,
  rules: RULES,
  getVariables,
  getWrappedScripts,
  plan: planChain,
  startReplay,
  createSample: createSamplePayload,
  identify: identifyPayload,
  summarizePayload,
  getWorkspaces,
  editing,
  probeSupport,
  testSupport,
};
