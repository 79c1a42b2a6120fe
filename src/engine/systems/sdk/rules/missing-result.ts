import type { Severity } from '../../../model/finding';
import { quote } from '../../../text/format';
import { getDecorators, getNodeKey, type Definition } from '../loading/definitions';
import type { PyModule } from '../python/module';
import {
  findDescendants,
  findReturns,
  getChildren,
  getNodeSpan,
  getOperands,
  type PyNode,
} from '../python/syntax';
import { createExample, type SdkRule } from './sdk-rule';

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
  doc: 'The SDK reads `.allow` from whatever a `pre_turn` or `pre_tool_call_decide` hook returns, so `None`, a bool or a dict raises. Only clear cases are reported, and base classes are not checked.',
  example: createExample(`@hooks.pre_turn
def no_secrets(prompt):
    if "password" in prompt:
        return types.HookResult(allow=False)

config = LocalAgentConfig(hooks=[no_secrets], policies=[])`),
  *check({ module, definitions, bases }) {
    for (const definition of definitions) {
      const { body, events, name } = definition;
      const action = events.find(({ role }) => role === 'decide')?.action;
      if (!body || !action || bases.has(getNodeKey(definition))) continue;
      if (!canAnalyze(definition, body)) continue;
      for (const [node, what, severity] of findBadReturns(module, body)) {
        yield {
          severity,
          effect: 'fails',
          message: `${quote(name)} ${what}. The SDK then crashes, and the ${action} is blocked.`,
          suggestion:
            'Return HookResult(allow=True) to allow it, or HookResult(allow=False) to deny it.',
          span: getNodeSpan(node),
          hook: name,
        };
      }
    }
  },
};

function* findBadReturns(module: PyModule, body: PyNode): Generator<[PyNode, string, Severity]> {
  const returns = findReturns(body);
  if (reachesEnd(module, body.getChild('Body'), returns.length > 0)) {
    // Several conditions may between them cover every case.
    const severity = returns.length > 1 ? 'warning' : 'error';
    yield [
      body.getChild('VariableName') ?? body,
      'can end without returning a HookResult',
      severity,
    ];
  }
  for (const statement of returns) {
    const wrong = describeWrongType(getOperands(statement)[0]);
    if (wrong) yield [statement, `returns ${wrong} instead of a HookResult`, 'error'];
  }
}

function describeWrongType(result: PyNode | undefined): string | undefined {
  if (!result) return 'None';
  const operands = getOperands(result);
  if (result.name === 'ParenthesizedExpression' && operands[0])
    return describeWrongType(operands[0]);
  if (result.name === 'ConditionalExpression')
    return describeWrongType(operands[0]) ?? describeWrongType(operands[2]);
  const isTest = getChildren(result).some(({ name }) => /^(?:CompareOp|in|is|not)$/.test(name));
  const hasChoice = findDescendants(result, 'and', 'or').length > 0;
  return isTest && !hasChoice && /^(?:Binary|Unary)Expression$/.test(result.name)
    ? 'a bool'
    : NOT_A_RESULT.get(result.name);
}

/** False if another decorator may supply the result, or if the function has a syntax error. */
function canAnalyze({ node }: Definition, body: PyNode): boolean {
  const isWrapped = getDecorators(body).length > (node.from === body.from ? 1 : 0);
  return !isWrapped && findDescendants(body, '⚠').length === 0;
}

/** True only when certain. If the function returns elsewhere, a final call is assumed to raise. */
function reachesEnd(module: PyModule, block: PyNode | null, hasReturn: boolean): boolean {
  const statements = getOperands(block);
  const last = statements.at(-1);
  const exitsFunction = ({ name }: PyNode): boolean =>
    /^(?:Return|Raise|Assert)Statement$/.test(name);
  if (!last || statements.slice(0, -1).some(({ name }) => name === 'ReturnStatement')) return false;
  const branches = last.getChildren('Body');
  const has = (keyword: string): boolean => getChildren(last).some(({ name }) => name === keyword);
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
        /^(?:print|logg\w+\.\w+)\(/.test(module.getText(last)) ||
        !(hasReturn || /exit\(/.test(module.getText(last)))
      );
    case 'WhileStatement':
    case 'MatchStatement':
    case 'StatementGroup':
      return false;
    default:
      return !exitsFunction(last);
  }
}
