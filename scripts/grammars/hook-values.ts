import { EVENT_SCOPE, JSON_COLON, JSON_KEY, JSON_MEMBER_END } from './hook-events';
import { re, type Grammar, type Rule } from './rule';

// The editor's own shell and regex grammars know nothing of JSON's escapes, and would run on past
// the closing quote. None of these rules matches across an unescaped quote.

const jsonEscape: Rule = {
  name: 'constant.character.escape.json',
  match: re`\\(?:u\h{4}|.)`,
};
const variable: Rule = {
  name: 'variable.other.normal.shell',
  match: re`\$(?:\w+|[?@#*!$]|\{[^"\\}]*\})`,
};
const WORD = re`(?:\$\{[^"\\}]*\}|[^\s"'\\;&|()<>])`;
const KEYWORD = re`(?:if|then|elif|else|fi|for|while|until|do|done|case|esac)\b(?![\w./-])`;
const keyword: Rule = { name: 'keyword.control.shell', match: re`\b${KEYWORD}` };
const assignment: Rule = {
  match: re`(\w+)(=)(${WORD}*)`,
  captures: {
    1: { name: 'variable.other.assignment.shell' },
    2: { name: 'keyword.operator.assignment.shell' },
    3: { patterns: [variable] },
  },
};

const shell: Rule[] = [
  {
    // The start of a command: keywords and assignments, then the program.
    match: re`(?:\G|(?<=[;&|(]))\s*(?=${WORD})((?:(?:${KEYWORD}|\w+=${WORD}*)\s*)*+)(${WORD}*)`,
    captures: {
      1: { patterns: [assignment, keyword] },
      2: { name: 'entity.name.function.shell', patterns: [variable] },
    },
  },
  { name: 'string.quoted.single.shell', match: re`'(?:[^'"\\]|\\.)*+'` },
  {
    match: re`(\\"(?:[^"\\]|\\\\\\"|\\[^"])*+\\")`,
    captures: { 1: { name: 'string.quoted.double.shell', patterns: [variable, jsonEscape] } },
  },
  { name: 'keyword.operator.redirect.shell', match: re`(?:\b\d)?[<>]+(?:&[\d-])?` },
  { name: 'keyword.control.operator.shell', match: re`&&|\|\||\$\(|[;&|()]` },
  { name: 'constant.other.option.shell', match: re`(?<=\s)--?[A-Za-z][\w-]*` },
  variable,
  jsonEscape,
];

const regex: Rule[] = [
  { name: 'constant.character.escape.backslash.regexp', match: re`\\\\(?:\\.|[^"\\])` },
  { name: 'constant.other.character-class.regexp', match: re`\.|\[(?:[^\]"\\]|\\.)*+\]` },
  { name: 'keyword.operator.or.regexp', match: re`\|` },
  { name: 'keyword.operator.quantifier.regexp', match: re`[*+?]|\{\d+(?:,\d*)?\}` },
  { name: 'keyword.control.anchor.regexp', match: re`[$^]` },
  { name: 'punctuation.definition.group.regexp', match: re`\((?:\?[imsU]*:?)?|\)` },
  jsonEscape,
];

function createStringRule(key: string, contentName: string, patterns: Rule[]): Rule {
  return {
    name: 'meta.hook-value.hookbench',
    begin: re`("(?i:${key})")\s*(:)\s*(?=")`,
    beginCaptures: { 1: JSON_KEY, 2: JSON_COLON },
    ...JSON_MEMBER_END,
    patterns: [
      {
        name: 'string.quoted.double.json',
        contentName,
        begin: '"',
        beginCaptures: { 0: { name: 'punctuation.definition.string.begin.json' } },
        end: '"|$',
        endCaptures: { 0: { name: 'punctuation.definition.string.end.json' } },
        patterns,
      },
      { include: 'source.json#comments' },
    ],
  };
}

export const hookValues: Grammar = {
  scopeName: 'hookbench.hook-values',
  injectionSelector: `L:${EVENT_SCOPE} -string -comment -meta.hook-value`,
  patterns: [
    createStringRule('command', 'meta.shell.hookbench', shell),
    createStringRule('matcher', 'string.regexp.hookbench', regex),
  ],
};
