import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';

const vscode = { regex: '^vscode$', message: 'Only src/extension imports vscode.' };
const engineInternals = {
  regex: '(^|/)engine/(?!index$)',
  message: 'engine/index is the only door to the engine.',
};
const oneSystem = {
  regex: '(^|/)systems/(?!registry$)',
  message: 'Only the registry names a hook system.',
};
const aboveCore = {
  regex:
    '^(\\.\\./)+(systems|checking|events|testing|authoring|index|hook-set|replay|check|edit)(/|$)',
  message: 'core knows nothing of what is built on it.',
};
const fronts = (...names) => ({
  regex: `^(\\.\\./)+(${names.join('|')})/`,
  message: 'The engine imports no front, and a front imports no other.',
});
const anyFront = fronts('cli', 'server', 'extension', 'webview');
const forbid = (files, ...patterns) => ({
  files: [files],
  rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns }] },
});

export default defineConfig(
  { ignores: ['dist', '.cache', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    languageOptions: { globals: globals.node },
    rules: { eqeqeq: 'error', 'max-lines': ['error', { max: 400, skipBlankLines: true }] },
  },
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts', 'bench/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'max-lines': ['error', { max: 250, skipBlankLines: true }],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  forbid('src/engine/**', vscode, anyFront),
  forbid('src/engine/*.ts', vscode, anyFront, oneSystem),
  forbid('src/engine/core/**', vscode, anyFront, aboveCore),
  forbid('src/cli/**', vscode, engineInternals, fronts('server', 'extension', 'webview')),
  forbid('src/server/**', vscode, engineInternals, fronts('cli', 'extension', 'webview')),
  forbid('src/extension/**', engineInternals, fronts('cli', 'server')),
  forbid('src/webview/**', vscode, engineInternals, fronts('cli', 'server', 'extension')),
);
