import { decide } from '../../../src/runtime/guard/decide';
import { PRESETS, type Action, type Policy } from '../../../src/runtime/guard/model';
import { sandbox, type Files } from '../../support/sandbox';

/** A guard on a scratch project. Every call here is only judged, in this process, and never run. */
export function createGuard(policy: Partial<Policy> = {}, files: Files = {}) {
  const box = sandbox(files);
  const context = {
    workspaces: [box.workspace],
    home: box.home,
    platform: process.platform,
    env: {},
    ownFiles: [box.path('tools/guard.json'), box.path('tools/hookbench-guard.cjs')],
  };
  const whole = { presets: [...PRESETS], off: [], commands: [], files: [], runners: [], ...policy };
  const judge = (call: string | Action) => {
    const action: Action =
      typeof call === 'string'
        ? { kind: 'command', line: call, folder: box.workspace, shell: 'sh' }
        : call;
    return decide([action], whole, context);
  };
  return { box, context, judge, ruleFor: (call: string | Action) => judge(call)?.rule ?? 'pass' };
}

/** Lines under a rule's id and a colon, as [id, line]. ⏎ is a line break, ´ a backtick, § a dollar. */
export function byRule({ raw }: TemplateStringsArray) {
  let id = '';
  return raw[0]!
    .split('\n')
    .map((row) => row.trim())
    .flatMap((row) => {
      const isHeading = /^[\w[\]-]+:$/.test(row);
      if (isHeading) id = row.slice(0, -1);
      if (isHeading || row === '') return [];
      return [[id, row.replaceAll('⏎', '\n').replaceAll('´', '`').replaceAll('§', '$')] as const];
    });
}
