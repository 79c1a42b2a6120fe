import type { Fix } from '../../../model/finding';
import { findClosest, formatList, quote } from '../../../text/format';
import { RESULT_FIELDS } from '../facts/events';
import type { PyModule } from '../python/module';
import {
  findDescendants,
  findEnclosingDefinition,
  getArguments,
  getNodeSpan,
  type PyNode,
} from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

const DENIAL = /^["'](?:deny|block|reject)["']$|\.(?:deny|block|reject)$/i;
const APPROVAL = /^["'](?:allow|approve)["']$|\.(?:allow|approve)$/i;
/** Keywords that other hook systems use, and the field that each stands for. */
const KEYWORD_ALIASES = new Map([
  ['reason', 'message'],
  ['message', 'reason'],
  ['overwrite', 'modified_args'],
  ['args', 'modified_args'],
]);

export const ignoredKeyword: SdkRule = {
  name: 'sdk-ignored-keyword',
  summary: 'A keyword that an SDK result class ignores',
  doc: '`HookResult`, `StopHookResult` and `QuestionHookResult` ignore keywords that they don’t know, and `allow` is true by default. So `HookResult(decision="deny")` allows. The quick fix writes the field that was meant.',
  example: createExample(`@hooks.pre_tool_call_decide
def refuse(call):
    return types.HookResult(decision="deny")

config = LocalAgentConfig(hooks=[refuse], policies=[])`),
  *check({ module, evaluator, definitions }) {
    const names = new Map(definitions.map(({ node, name }) => [node.from, name]));
    for (const call of findDescendants(module.root, 'CallExpression')) {
      const className = evaluator.getSdkCallee(module, call) ?? '';
      const fields = RESULT_FIELDS.get(className);
      if (!fields) continue;
      const args = getArguments(call);
      const unused = fields.filter(
        (it) => !args.some(({ keyword }) => module.getText(keyword) === it),
      );
      for (const { keyword, value } of args) {
        const name = module.getText(keyword);
        if (!keyword || fields.includes(name)) continue;
        const fix = suggestFix(module, keyword, value, unused);
        const allowsByMistake =
          unused.includes('allow') && isMeantAsDenial(name, module.getText(value));
        const consequence = allowsByMistake ? ' This result allows what it is meant to deny.' : '';
        const suggestion = fix ? `${fix.title}.` : `Its fields are ${formatList(fields, 'and')}.`;
        yield {
          severity: allowsByMistake ? 'error' : 'warning',
          effect: allowsByMistake ? 'fails' : 'risk',
          message: `${className} silently ignores the keyword ${quote(name)}.${consequence}`,
          suggestion,
          span: getNodeSpan(keyword),
          hook: findEnclosingHook(call, names),
          fixes: fix ? [fix] : [],
        };
      }
    }
  },
};

function findEnclosingHook(node: PyNode, names: ReadonlyMap<number, string>): string | null {
  const owner = findEnclosingDefinition(node);
  return owner && (names.get(owner.from) ?? findEnclosingHook(owner, names));
}

function isMeantAsDenial(keyword: string, value: string): boolean {
  if (/^(?:deny|denied|block|blocked)$/.test(keyword)) return value === 'True';
  if (/^(?:allow|approve)/.test(keyword)) return value === 'False';
  return !KEYWORD_ALIASES.has(keyword) && DENIAL.test(value);
}

function suggestFix(
  module: PyModule,
  keyword: PyNode,
  value: PyNode,
  unused: string[],
): Fix | null {
  const [name, text] = [module.getText(keyword), module.getText(value)];
  const createFix = (content: string, end: number, isSafe: boolean): Fix => ({
    title: `Write ${content}${end === keyword.to ? '=' : ''} instead`,
    isSafe,
    edits: [{ offset: keyword.from, length: end - keyword.from, content }],
  });
  if (unused.includes('allow')) {
    if (isMeantAsDenial(name, text)) return createFix('allow=False', value.to, name === 'decision');
    if (APPROVAL.test(text)) return createFix('allow=True', value.to, name === 'decision');
  }
  const intended =
    unused.find((field) => field === KEYWORD_ALIASES.get(name)) ?? findClosest(name, unused);
  return intended ? createFix(intended, keyword.to, false) : null;
}
