import { alwaysAsks } from '../../check/rules/probe/always-asks';
import { alwaysContinues } from '../../check/rules/probe/always-continues';
import { slow } from '../../check/rules/probe/slow';
import type { HookSystem, Replayer, ReplayRuntime } from '../../model/system';
import { discover, findCutScans, recognize } from './discover';
import { EVENTS } from './facts/events';
import { SYSTEM_ID, type SdkFile } from './model';
import { identifyPayload, repeatPayload, createSamplePayload, getTools } from './payloads';
import { prefilterFile } from './prefilter';
import { planEvent } from './replay/plan';
import { RULES } from './rules/index';
import { invalidateScan } from './scan';
import { findUnreadFiles } from './unread-files';

/** The replayer is imported on demand, so that listing and checking don't load it. */
function startReplay(files: readonly SdkFile[], run: ReplayRuntime): Replayer {
  const replayer = import('./replay/replayer').then(
    ({ SdkReplayer }) => new SdkReplayer(files, run),
  );
  return {
    replay: async (event, payload) => (await replayer).replay(event, payload),
    close: async () => (await replayer).close(),
  };
}

export const sdk: HookSystem<SdkFile> = {
  id: SYSTEM_ID,
  title: 'Python SDK',
  fileName: /\.py$/,
  mayHaveHooks: (path, context) => prefilterFile(path, context) !== null,
  events: EVENTS,
  getTools,
  discover,
  recognize,
  findSkipped: async (files, context) => [
    ...(await findCutScans(context)),
    ...(await findUnreadFiles(files, context)),
  ],
  getWatchedPaths: () => [],
  invalidateScan,
  load: async (locations, context) =>
    locations.length === 0 ? [] : (await import('./loading/load')).loadFiles(locations, context),
  check: (file) => file.findings,
  rules: RULES,
  plan: planEvent,
  startReplay,
  createSample: createSamplePayload,
  identify: identifyPayload,
  getWorkspaces: () => [],
  probeSupport: {
    rules: [alwaysContinues, alwaysAsks, slow],
    guardEvents: ['pre_tool_call_decide'],
    noteDocs: {
      'ignored-result': 'Warning. It is an SDK hook whose result is ignored.',
      'out-of-reach': "Warning. It is an SDK hook that a replay can't construct.",
    },
    repeat: repeatPayload,
  },
  testSupport: { toolCallField: 'toolCall' },
};
