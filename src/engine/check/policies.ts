// Finds and checks the policies: the files that handlers read their rules from.
import { basename, extname } from 'node:path';
import type { Context } from '../model/context';
import type { CheckedDataFile } from '../model/data-file';
import { getHandlers, type HandlerRef } from '../model/hook';
import { getSystem } from '../systems/registry';
import { isFile } from '../text/paths';
import { CONFIGURED_SYSTEMS, loadHookSet, openHookFile, type OpenedFile } from './hook-set';
import { separateIgnored } from '../project/ignored';

interface PolicyUse {
  readers: [HandlerRef, ...HandlerRef[]];
  context: Context;
}

/** One for each policy of these files' handlers. One that is missing is a finding of its hook file. */
export function checkPolicies(opened: readonly OpenedFile[]): Promise<CheckedDataFile[]> {
  return Promise.all([...findPolicies(opened)].map(([path, use]) => checkPolicy(path, use)));
}

/** Null unless a handler of the workspace, or of the hook file that it lies beside, reads this file. */
export async function openPolicy(path: string, context: Context): Promise<CheckedDataFile | null> {
  const isHookFile = CONFIGURED_SYSTEMS.some(({ fileName }) => fileName.test(basename(path)));
  if (isHookFile || extname(path) !== '.json') return null;
  const set = await loadHookSet(context, CONFIGURED_SYSTEMS);
  const opened = set.files.map((file) => ({ file, set }));
  for (const system of CONFIGURED_SYSTEMS) {
    const beside = system.policies?.getHookFilePath(path);
    if (!beside || !isFile(beside) || set.files.some((file) => file.path === beside)) continue;
    const other = await openHookFile(beside, context);
    if (other) opened.push(other);
  }
  const use = findPolicies(opened).get(path);
  return use ? checkPolicy(path, use) : null;
}

function findPolicies(opened: readonly OpenedFile[]): Map<string, PolicyUse> {
  const uses = new Map<string, PolicyUse>();
  for (const { file, set } of opened) {
    const { context } = set;
    const { policies } = getSystem(file.system);
    for (const ref of policies ? getHandlers([file]) : []) {
      const path = policies?.getPath(ref, context);
      if (!path || !(context.unsaved.has(path) || isFile(path))) continue;
      if (!uses.get(path)?.readers.push(ref)) uses.set(path, { readers: [ref], context });
    }
  }
  return uses;
}

async function checkPolicy(
  path: string,
  { readers, context }: PolicyUse,
): Promise<CheckedDataFile> {
  const { system, root } = readers[0].file;
  const { policies } = getSystem(system);
  if (!policies) throw new Error(`${system} has no policies`);
  const { text, loads, findings } = await policies.check(path, readers, context);
  const report = { path, system, loads, ...separateIgnored(findings, { path, root }, context) };
  return { kind: 'policy', path, root, text, readers, report };
}
