import { onTestFinished, vi } from 'vitest';
import {
  createSampleEvent,
  findEvent,
  mergeDeep,
  ReplaySession,
  type JsonObject,
} from '../../../src/engine/index';
import {
  addRecipe,
  getRecipe,
  getRecipeDestinations,
  type AgentId,
} from '../../../src/engine/systems/antigravity/index';
import { buildScript } from '../../../src/engine/systems/antigravity/recipes/script';
import { getAssetPath } from '../../../src/engine/text/paths';
import { GUARD_FILE } from '../../../src/runtime/guard/formats';
import { judgePayload } from '../../../src/runtime/guard/judge';
import { createReply } from '../../../src/runtime/guard/reply';
import { sandbox, type Files, type Sandbox } from '../../support/sandbox';

export const call = (name: string, args: JsonObject) => ({ toolCall: { name, args } });
export const shell = (CommandLine: string) => call('run_command', { CommandLine });

/** The rows of a table, one a line. ⏎ stands for a line break within a row. */
export function rows({ raw }: TemplateStringsArray) {
  return raw[0]!
    .trim()
    .split('\n')
    .map((row) => row.trim().replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('§', '$'));
}

/**
 * The reply of the script that a user gets. Tables have hundreds of rows, so its function is called
 * in this process; the recipes' own tests start it as the host does.
 */
export async function getReply(name: string, payload: JsonObject, box: Sandbox = sandbox()) {
  if (getRecipe(name).hasPolicy) return getGuardReply(name, payload, box);
  vi.stubEnv('HOME', box.home);
  onTestFinished(() => void vi.unstubAllEnvs());
  const script = buildScript(getRecipe(name)).replace(
    /await runHook\((\w+).*/,
    'export default $1;',
  );
  const module = await import(
    `data:text/javascript;base64,${Buffer.from(script).toString('base64')}`
  );
  return module.default({ workspacePaths: [box.workspace], ...payload });
}

function getGuardReply(name: string, payload: JsonObject, { workspace, home, env }: Sandbox) {
  const refusal = judgePayload({ workspacePaths: [workspace], ...payload }, 'antigravity', {
    policy: getAssetPath('recipes', name, 'policy.json'),
    runtime: getAssetPath('guard', GUARD_FILE),
    platform: 'linux',
    home,
    env,
  });
  return refusal ? createReply(refusal, 'antigravity') : undefined;
}

export function addFor(
  box: Sandbox,
  name: string,
  agents: readonly AgentId[],
  scope = 'workspace',
) {
  const location = getRecipeDestinations(box.context()).find((it) => it.scope === scope)!;
  return addRecipe({ recipe: getRecipe(name), location, agents }, box.context());
}

export function add(box: Sandbox, name: string, command?: string) {
  const location = getRecipeDestinations(box.context())[0]!;
  return addRecipe({ recipe: getRecipe(name), location, command }, box.context());
}

/** A workspace with the recipe, and a run of replays in it that share their state. */
export async function conversation(name: string, files: Files = {}, command?: string) {
  const box = sandbox(files);
  const { script } = await add(box, name, command);
  const set = await box.load();
  const session = new ReplaySession(set);
  onTestFinished(() => session.close());
  const send = (event: string, payload: JsonObject = {}) => {
    const sample = createSampleEvent(findEvent(event).system, event, null, set.context);
    return session.replay({ ...sample, payload: mergeDeep(sample.payload, payload) });
  };
  const told = async (event: string, payload?: JsonObject) =>
    (await send(event, payload)).injected.map((step) => step.userMessage).join('\n');
  const setOption = (option: string, value: unknown) => {
    const path = `.agents/hooks/${name}.mjs`;
    const line = new RegExp(`^const ${option} = .*`, 'm');
    box.write({
      [path]: box.read(path).replace(line, `const ${option} = ${JSON.stringify(value)};`),
    });
  };
  return { box, script, scratch: session.scratch, send, told, setOption };
}
