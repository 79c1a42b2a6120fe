import keySchema from '../../../../schemas/team-hooks.keys.schema.json';
import { slow } from '../../check/rules/probe/slow';
import type { HookSystem } from '../../model/system';
import type { JsonObject } from '../../text/json';
import { discover, getConfigLocations, recognize } from './discover';
import { editing } from './editing';
import { EVENTS, findEvent } from './facts';
import { loadFiles } from './loading/load';
import { SYSTEM_ID, type GoldengooseFile } from './model';
import { identifyPayload, createSamplePayload } from './payloads';
import { planEvent } from './replay/plan';
import { checkFile, RULES } from './rules/index';

export const goldengoose: HookSystem<GoldengooseFile> = {
  id: SYSTEM_ID,
  title: 'goldengoose',
  fileName: /^team-hooks\.json$/,
  events: EVENTS,
  getTools: () => [],
  getKeySchema: () => keySchema as unknown as JsonObject,
  discover,
  recognize,
  getWatchedPaths: (context) => getConfigLocations(context).map(({ path }) => path),
  load: loadFiles,
  check: checkFile,
  blocksOnFailure: ({ event }) => findEvent(event)?.onFailure === 'block',
  rules: RULES,
  plan: planEvent,
  startReplay: (files, run) => ({
    replay: async (event, payload) =>
      (await import('./replay/replay-event')).replayEvent(files, event, payload, run),
  }),
  createSample: createSamplePayload,
  identify: identifyPayload,
  getWorkspaces: () => [],
  editing,
  probeSupport: { rules: [slow] },
  testSupport: { omittedFields: ['event_id', 'workspace_id', 'subject.message_id'] },
};
