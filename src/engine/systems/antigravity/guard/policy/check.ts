// Checks a guard's policy: that the guard can read it, and that it does what it seems to.
import { parsePolicy, type PolicyProblem } from '../../../../../runtime/guard/policy';
import { downgradeToHint } from '../../../../check/rules/check-command';
import { applyRules, createQuickFix, replaceWith, type Rule } from '../../../../check/rules/rule';
import { readCurrentSource, type Context } from '../../../../model/context';
import { createFinding, type Finding } from '../../../../model/finding';
import type { HandlerRef } from '../../../../model/hook';
import { InputError } from '../../../../text/errors';
import { START } from '../../../../text/span';
import { checkHiddenRules } from './hidden-rules';
import type { PolicyInput } from './input';
import { checkEffect } from './no-effect';
import { checkOffList } from './off-list';
import { checkPatterns } from './patterns';
import {
  policyHiddenRule,
  policyInvalid,
  policyNoEffect,
  policyPattern,
  policySoftensPreset,
  policyUnknownId,
} from './rules';
import { checkSoftenedPresets } from './softened-presets';

const RULES: readonly Rule<PolicyInput>[] = [
  { ...policyUnknownId, check: checkOffList },
  { ...policyHiddenRule, check: checkHiddenRules },
  { ...policySoftensPreset, check: checkSoftenedPresets },
  { ...policyPattern, check: checkPatterns },
  { ...policyNoEffect, check: checkEffect },
];

export function checkPolicy(
  path: string,
  readers: readonly HandlerRef[],
  context: Context,
): { text: string; loads: boolean; findings: Finding[] } {
  const { text, problem } = readText(path, context);
  const { policy, root, problems } = problem
    ? { policy: null, root: null, problems: [{ message: problem, span: START }] }
    : parsePolicy(text);
  const file = { text };
  const { name = null, state = 'active' } = readers[0]?.hook ?? {};
  const found =
    policy && root
      ? applyRules(RULES, { policy, root, text, readers, context }, file, name)
      : problems.map((it) => toFinding(it, file, name));
  const isOff = readers.every(({ hook }) => hook.state === 'disabled' || hook.state === 'shadowed');
  const findings = isOff ? found.map((finding) => downgradeToHint(finding, state)) : found;
  return { text, loads: policy !== null, findings };
}

function readText(path: string, context: Context): { text: string; problem: string | null } {
  try {
    const { text, encoding } = readCurrentSource(path, context);
    const problem = encoding === 'UTF-8' ? null : `The file is ${encoding}. Save it as UTF-8.`;
    return { text, problem };
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    return { text: '', problem: `The file ${error.message}. Repair or replace it.` };
  }
}

/** The guard words a problem as the fault and then the fix, and a finding has its effect between. */
function toFinding(
  { message, span }: PolicyProblem,
  file: { readonly text: string },
  hook: string | null,
): Finding {
  const [, fault = message, suggestion] = /^(.*\.) ([A-Z].*)$/s.exec(message) ?? [];
  const guess = /^Did you mean ("\w+")\?$/.exec(suggestion ?? '')?.[1];
  return createFinding(file, policyInvalid.name, {
    severity: 'error',
    effect: 'fails',
    message: `${fault} The guard will refuse every call that it is sent.`,
    suggestion,
    span,
    hook,
    fixes: guess ? [createQuickFix(`Change to ${guess}`, replaceWith(span, guess))] : [],
  });
}
