import type { Fix } from '../../../model/finding';
import { findClosest, formatList } from '../../../text/format';
import { RESULT_FIELDS } from '../facts/events';
import type { PyModule } from '../python/module';
import { argumentsOf, descendantsOf, ownerOf, spanOfNode, type PyNode } from '../python/syntax';
import { exampleOf, type SdkRule } from './subject';

const REFUSAL = /^["'](?:deny|block|reject)["']$|\.(?:deny|block|reject)$/i;
const APPROVAL = /^["'](?:allow|approve)["']$|\.(?:allow|approve)$/i;
/** Keywords that other hook systems use, and the field that each stands for. */
const HABITS = new Map([
  ['reason', 'message'],
  ['message', 'reason'],
  ['overwrite', 'modified_args'],
  ['args', 'modified_args'],
]);

export const ignoredKeyword: SdkRule = {
  name: 'sdk-ignored-keyword',
  summary: 'A keyword that an SDK result class drops',
  doc: '`HookResult`, `StopHookResult` and `QuestionHookResult` ignore keywords that they don’t know, and `allow` is true by default. So `HookResult(decision="deny")` allows. The quick fix writes the field that was meant.',
  example: exampleOf(`@hooks.pre_tool_call_decide
def refuse(call):
    return types.HookResult(decision="deny")

config = LocalAgentConfig(hooks=[refuse], policies=[])`),
  *check({ module, evaluator, definitions }) {
    const names = new Map(definitions.map(({ node, name }) => [node.from, name]));
    for (const call of descendantsOf(module.root, 'CallExpression')) {
      const className = evaluator.sdkCallee(module, call) ?? '';
      const fields = RESULT_FIELDS.get(className);
      if (!fields) continue;
      const given = argumentsOf(call);
      const unused = fields.filter(
        (it) => !given.some(({ keyword }) => module.textOf(keyword) === it),
      );
      for (const { keyword, value } of given) {
        const name = module.textOf(keyword);
        if (!keyword || fields.includes(name)) continue;
        const fix = fixFor(module, keyword, value, unused);
        const allows = unused.includes('allow') && meansRefusal(name, module.textOf(value));
        const result = allows ? ', so this result allows what it means to refuse' : '';
        const cure = fix ? `${fix.title}.` : `Its fields are ${formatList(fields, 'and')}.`;
        yield {
          severity: allows ? 'error' : 'warning',
          effect: allows ? 'fails' : 'risk',
          message: `${className} drops "${name}" without a word${result}. ${cure}`,
          span: spanOfNode(keyword),
          hook: hookAround(call, names),
          fixes: fix ? [fix] : [],
        };
      }
    }
  },
};

function hookAround(node: PyNode, names: ReadonlyMap<number, string>): string | null {
  const owner = ownerOf(node);
  return owner && (names.get(owner.from) ?? hookAround(owner, names));
}

function meansRefusal(keyword: string, value: string): boolean {
  if (/^(?:deny|denied|block|blocked)$/.test(keyword)) return value === 'True';
  if (/^(?:allow|approve)/.test(keyword)) return value === 'False';
  return !HABITS.has(keyword) && REFUSAL.test(value);
}

function fixFor(module: PyModule, keyword: PyNode, value: PyNode, unused: string[]): Fix | null {
  const [name, text] = [module.textOf(keyword), module.textOf(value)];
  const write = (content: string, end: number, isSafe: boolean): Fix => ({
    title: `Write ${content}${end === keyword.to ? '=' : ''} instead`,
    isSafe,
    edits: [{ offset: keyword.from, length: end - keyword.from, content }],
  });
  if (unused.includes('allow')) {
    if (meansRefusal(name, text)) return write('allow=False', value.to, name === 'decision');
    if (APPROVAL.test(text)) return write('allow=True', value.to, name === 'decision');
  }
  const meant = unused.find((field) => field === HABITS.get(name)) ?? findClosest(name, unused);
  return meant ? write(meant, keyword.to, false) : null;
}
