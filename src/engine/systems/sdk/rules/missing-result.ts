import type { Severity } from '../../../model/finding';
import { decoratorsOf, keyOf, type Definition } from '../loading/definitions';
import type { PyModule } from '../python/module';
import {
  childrenOf,
  descendantsOf,
  operandsOf,
  returnsOf,
  spanOfNode,
  type PyNode,
} from '../python/syntax';
import { exampleOf, type SdkRule } from './subject';

const NOT_A_RESULT = new Map([
  ['None', 'None'],
  ['Boolean', 'a bool'],
  ['String', 'a string'],
  ['FormatString', 'a string'],
  ['DictionaryExpression', 'a dict'],
]);

export const missingResult: SdkRule = {
  name: 'sdk-missing-result',
  summary: 'A deciding SDK hook that can return something other than a HookResult',
  doc: 'The SDK reads `.allow` from whatever a `pre_turn` or `pre_tool_call_decide` hook returns, so `None`, a bool or a dict raises. Only paths that are plain to see are reported, and a base class is left alone.',
  example: exampleOf(`@hooks.pre_turn
def no_secrets(prompt):
    if "password" in prompt:
        return types.HookResult(allow=False)

config = LocalAgentConfig(hooks=[no_secrets], policies=[])`),
  *check({ module, definitions, bases }) {
    for (const definition of definitions) {
      const { body, events, name } = definition;
      const subject = events.find(({ role }) => role === 'decide')?.subject;
      if (!body || !subject || bases.has(keyOf(definition))) continue;
      if (!isPlainToRead(definition, body)) continue;
      for (const [node, what, severity] of wrongEndings(module, body)) {
        yield {
          severity,
          effect: 'fails',
          message: `The SDK crashes when ${name} ${what}, and the ${subject} fails. Return HookResult(allow=True) to let it go ahead, or HookResult(allow=False) to refuse.`,
          span: spanOfNode(node),
          hook: name,
        };
      }
    }
  },
};

function* wrongEndings(module: PyModule, body: PyNode): Generator<[PyNode, string, Severity]> {
  const returns = returnsOf(body);
  if (reachesEnd(module, body.getChild('Body'), returns.length > 0)) {
    // Several conditions may between them cover every case.
    const severity = returns.length > 1 ? 'warning' : 'error';
    yield [body.getChild('VariableName') ?? body, 'reaches its end without a return', severity];
  }
  for (const statement of returns) {
    const wrong = wrongKindOf(operandsOf(statement)[0]);
    if (wrong) yield [statement, `returns ${wrong}`, 'error'];
  }
}

function wrongKindOf(result: PyNode | undefined): string | undefined {
  if (!result) return 'None';
  const operands = operandsOf(result);
  if (result.name === 'ParenthesizedExpression' && operands[0]) return wrongKindOf(operands[0]);
  if (result.name === 'ConditionalExpression')
    return wrongKindOf(operands[0]) ?? wrongKindOf(operands[2]);
  const isTest = childrenOf(result).some(({ name }) => /^(?:CompareOp|in|is|not)$/.test(name));
  const hasChoice = descendantsOf(result, 'and', 'or').length > 0;
  return isTest && !hasChoice && /^(?:Binary|Unary)Expression$/.test(result.name)
    ? 'a bool'
    : NOT_A_RESULT.get(result.name);
}

/** Another decorator may supply the result, and a half-typed function tells nothing. */
function isPlainToRead({ node }: Definition, body: PyNode): boolean {
  const isWrapped = decoratorsOf(body).length > (node.from === body.from ? 1 : 0);
  return !isWrapped && descendantsOf(body, '⚠').length === 0;
}

/** True only where it is certain. In a function that returns elsewhere, a last call may raise. */
function reachesEnd(module: PyModule, block: PyNode | null, hasReturn: boolean): boolean {
  const statements = operandsOf(block);
  const last = statements.at(-1);
  const leaves = ({ name }: PyNode): boolean => /^(?:Return|Raise|Assert)Statement$/.test(name);
  if (!last || statements.slice(0, -1).some(({ name }) => name === 'ReturnStatement')) return false;
  const branches = last.getChildren('Body');
  const has = (keyword: string): boolean => childrenOf(last).some(({ name }) => name === keyword);
  const any = (blocks: PyNode[]): boolean => blocks.some((it) => reachesEnd(module, it, hasReturn));
  switch (last.name) {
    case 'IfStatement':
      return !has('else') || any(branches);
    case 'WithStatement':
      return any(branches);
    case 'TryStatement':
      return !has('finally') && any(has('else') ? branches.slice(1) : branches);
    case 'ForStatement':
      return !has('else');
    case 'ExpressionStatement':
      return (
        /^(?:print|logg\w+\.\w+)\(/.test(module.textOf(last)) ||
        !(hasReturn || /exit\(/.test(module.textOf(last)))
      );
    case 'WhileStatement':
    case 'MatchStatement':
    case 'StatementGroup':
      return false;
    default:
      return !leaves(last);
  }
}
