import type { HookSystem } from '../../core/system';
import { getWrappedScripts } from './bridges/wrapped-scripts';
import { capture } from './capture';
import { discover, recognizeByPath, getWatchedPaths } from './discovery/discover';
import { editing } from './editing';
import { loadFiles } from './loading/load';
import { compileMatcher } from './matcher';
import { SYSTEM_ID, type AgyFile } from './model';
import { identifyPayload, createSamplePayload, getWorkspaces } from './payloads';
import { probeSupport } from './rehearsal';
import { startReplay } from './replay/chain';
import { plan } from './replay/plan';
import { checkFile, RULES } from './rules';
import { getKeySchema } from './schema';
import { getVariables } from './variables';
import { EVENT_INFO, getTools } from './vocabulary';

export const antigravity: HookSystem<AgyFile> = {
  id: SYSTEM_ID,
  title: 'Antigravity',
  fileName: /^hooks\.json$/,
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
  plan,
  startReplay,
  createSample: createSamplePayload,
  identify: identifyPayload,
  workspacesIn: getWorkspaces,
  editing,
  probeSupport,
  capture,
};
