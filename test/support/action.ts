// Runs the steps of action.yml as GitHub's runner does, for the few features that they use.
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { runInNewContext } from 'node:vm';
import { parse } from 'yaml';
import type { Sandbox } from './sandbox';

interface Step {
  name: string;
  id?: string;
  if?: string;
  env?: Record<string, string>;
  'working-directory'?: string;
  run: string;
}

interface Action {
  inputs: Record<string, { default: string }>;
  runs: { steps: Step[] };
}

export interface Job {
  checkout: string;
  pullRequest?: { base: { sha: string }; head: { sha: string } };
  inputs?: Record<string, string>;
  actionPath?: string;
}

/** Gives each step's status, or null if it was skipped, with the job's log and summary. */
export function runAction(box: Sandbox, job: Job) {
  const { checkout, pullRequest, actionPath = join(__dirname, '../..') } = job;
  const action = parse(readFileSync(join(actionPath, 'action.yml'), 'utf8')) as Action;
  const defaults = Object.entries(action.inputs).map(([name, input]) => [name, input.default]);
  const contexts = {
    inputs: { ...Object.fromEntries(defaults), ...job.inputs },
    github: {
      event_name: pullRequest ? 'pull_request' : 'push',
      event: { pull_request: pullRequest },
    },
    steps: {} as Record<string, { outcome: string }>,
    cancelled: () => false,
  };
  const expand = (text: string) =>
    text.replace(/\$\{\{(.*?)\}\}/g, (_, expression: string) =>
      String(runInNewContext(expression.replace(/\.(\w+-[\w-]+)/g, "['$1']"), contexts)),
    );

  box.write({ '~/runner/path': '', '~/runner/summary': '' });
  const statuses: (number | null)[] = [];
  let log = '';
  for (const step of action.runs.steps) {
    if (step.if ? expand(step.if) !== 'true' : statuses.some(Boolean)) {
      statuses.push(null);
      continue;
    }
    const added = box.read('~/runner/path').split('\n').filter(Boolean);
    const env = Object.entries(step.env ?? {}).map(([name, value]) => [name, expand(value)]);
    const args = ['--noprofile', '--norc', '-eo', 'pipefail', '-c', expand(step.run)];
    const { status, stdout, stderr } = spawnSync('bash', args, {
      cwd: join(checkout, expand(step['working-directory'] ?? '.')),
      env: {
        ...box.env,
        PATH: [...added, box.env.PATH].join(delimiter),
        GITHUB_ACTION_PATH: actionPath,
        GITHUB_PATH: box.path('~/runner/path'),
        GITHUB_STEP_SUMMARY: box.path('~/runner/summary'),
        RUNNER_TEMP: box.path('~/runner'),
        ...Object.fromEntries(env),
      },
      encoding: 'utf8',
    });
    statuses.push(status ?? 1);
    if (step.id) contexts.steps[step.id] = { outcome: status === 0 ? 'success' : 'failure' };
    log += stdout + stderr;
  }
  const [install, check, test, diff] = statuses;
  return { steps: { install, check, test, diff }, log, summary: box.read('~/runner/summary') };
}
