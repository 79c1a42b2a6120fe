// The guard's entry point. `npm run generate` bundles it into assets/guard/hookbench-guard.cjs.
import { writeFileSync } from 'node:fs';
import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { isAgentId } from '../../engine/agents/agents';
import { describeError } from '../../engine/text/errors';
import { truncate } from '../../engine/text/format';
import { identifyCaller, type Caller } from './call';
import { addRuleName, AGENT_FLAG, RUNTIME_RULES } from './formats';
import { judgePayload, refusePayload } from './judge';
import type { Refusal } from './model';
import { createReply } from './reply';
import { readStdin } from './stdin';

/** The one exit status for which every agent blocks a call. */
const BLOCKING_STATUS = 2;
/** A short reply fits any pipe, so it needs no stream, which would take time to load. */
const MAX_REASON_LENGTH = 2000;

function runGuard([policy, flag, agent]: string[]): void {
  let caller: Caller | null = flag === AGENT_FLAG && isAgentId(agent) ? agent : null;
  let refusal: Refusal | null;
  try {
    const payload = readStdin();
    caller ??= payload && identifyCaller(payload);
    if (!policy) throw new Error("its command doesn't name a policy file");
    refusal =
      payload && caller
        ? judgePayload(payload, caller, {
            policy: resolve(policy),
            runtime: __filename,
            home: homedir(),
            platform: process.platform,
            env: process.env,
          })
        : refusePayload('the JSON of an agent that it knows');
  } catch (error) {
    const reason = `The guard could not check this call: ${describeError(error)}. Make it smaller or simpler, or tell the user.`;
    refusal = { decision: 'deny', rule: RUNTIME_RULES.crash, reason };
  }
  // Printing nothing is the only neutral reply: in Antigravity, even {} denies a call.
  if (!refusal) return;
  if (caller) {
    const reason = truncate(refusal.reason, MAX_REASON_LENGTH);
    writeFileSync(1, JSON.stringify(createReply({ ...refusal, reason }, caller)));
  } else {
    console.error(addRuleName(refusal.reason, refusal.rule));
    process.exitCode = BLOCKING_STATUS;
  }
}

runGuard(process.argv.slice(2));
