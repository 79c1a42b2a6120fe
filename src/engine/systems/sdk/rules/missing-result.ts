import type { PartialFinding, Severity } from '../../../model/finding';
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

const LITERAL_TYPES = new Map([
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

config = LocalAgentConfig(hooks=[no_secrets], policies=[policy.allow_all()])`),
  *check({ module, definitions, bases }) {
    for (const definition of definitions) {
      const { body, events, name } = definition;
      const action = events.find(({ role }) => role === 'decide')?.action;
      if (!body || !action || bases.has(getNodeKey(definition))) continue;
      if (!canAnalyze(definition, body)) continue;
      const report = (node: PyNode, severity: Severity, problem: string): PartialFinding => ({
        severity,
        effect: 'fails',
        message: `${quote(name)} ${problem}. The SDK then crashes, and the ${action} is blocked.`,
        suggestion:
          'Return HookResult(allow=True) to allow it, or HookResult(allow=False) to deny it.',
        span: getNodeSpan(node),
        hook: name,
      });
      const returns = findReturns(body);
      if (reachesEnd(module, body.getChild('Body'), returns.length > 0)) {
        // With several returns, their conditions together may cover every case.
        const severity = returns.length > 1 ? 'warning' : 'error';
        const nameNode = body.getChild('VariableName') ?? body;
        yield report(nameNode, severity, 'can end without returning a HookResult');
      }
      for (const statement of returns) {
        const type = describeWrongType(getOperands(statement)[0]);
        if (type) yield report(statement, 'error', `returns ${type} instead of a HookResult`);
      }
    }
  },
};

function describeWrongType(result: PyNode | undefined): string | undefined {
  if (!result) return 'None';
  const operands = getOperands(result);
  if (result.name === 'ParenthesizedExpression' && operands[0])
    return describeWrongType(operands[0]);
  if (result.name === 'ConditionalExpression')
    return describeWrongType(operands[0]) ?? describeWrongType(operands[2]);
  const isComparison = getChildren(result).some(({ name }) =>
    /^(?:CompareOp|in|is|not)$/.test(name),
  );
  const hasAndOr = findDescendants(result, 'and', 'or').length > 0;
  return isComparison && !hasAndOr && /^(?:Binary|Unary)Expression$/.test(result.name)
    ? 'a bool'
    : LITERAL_TYPES.get(result.name);
}

/** False if another decorator may supply the result, or if the function has a syntax error. */
function canAnalyze({ node }: Definition, body: PyNode): boolean {
  const isWrapped = getDecorators(body).length > (node.from === body.from ? 1 : 0);
  return !isWrapped && findDescendants(body, '⚠').length === 0;
}

/**
 * Whether execution can certainly reach the end of a block. In a function that returns elsewhere,
 * a final call such as `fail()` is assumed to raise.
 */
function reachesEnd(module: PyModule, block: PyNode | null, hasReturn: boolean): boolean {
  const statements = getOperands(block);
  const last = statements.at(-1);
  const exitsFunction = ({ name }: PyNode): boolean =>
    /^(?:Return|Raise|Assert)Statement$/.test(name);
  if (!last || statements.slice(0, -1).some(({ name }) => name === 'ReturnStatement')) return false;
  const branches = last.getChildren('Body');
  const hasKeyword = (keyword: string): boolean =>
    getChildren(last).some(({ name }) => name === keyword);
  const anyReachesEnd = (blocks: PyNode[]): boolean =>
    blocks.some((it) => reachesEnd(module, it, hasReturn));
  switch (last.name) {
    case 'IfStatement':
      return !hasKeyword('else') || anyReachesEnd(branches);
    case 'WithStatement':
      return anyReachesEnd(branches);
    case 'TryStatement':
      return (
        !hasKeyword('finally') && anyReachesEnd(hasKeyword('else') ? branches.slice(1) : branches)
      );
    case 'ForStatement':
      return !hasKeyword('else');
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
