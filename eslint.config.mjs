import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import tseslint from 'typescript-eslint';
import { importDirection } from './scripts/lint/import-direction.mjs';

const FILE_WRITERS = [
  ...'appendFile chmod copyFile cp mkdir rename rm rmdir symlink truncate unlink writeFile'
    .split(' ')
    .flatMap((name) => [name, `${name}Sync`]),
  'createWriteStream',
];

export default defineConfig(
  { ignores: ['dist', 'assets/guard', '.cache', '.vscode-test'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: globals.node }, rules: { eqeqeq: 'error' } },
  {
    files: ['src/**/*.ts', 'scripts/**/*.ts', 'bench/**/*.ts'],
    rules: {
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      'no-restricted-syntax': [
        'error',
        { selector: 'ExportAllDeclaration', message: 'Name each export.' },
      ],
    },
  },
  {
    files: ['src/**/*.ts'],
    plugins: { hookbench: { rules: { 'import-direction': importDirection } } },
    rules: { 'hookbench/import-direction': 'error' },
  },
  {
    files: ['src/**/*.ts'],
    // Apart from `edit`, these write only scratch files, Hookbench's own data, or a report for CI.
    ignores: [
      'src/engine/{edit,process}/**',
      'src/engine/testing/{scratch,run}.ts',
      'src/engine/testing/diff/{checkout,copies,copy-files,copy-folder}.ts',
      'src/engine/systems/antigravity/{bridges,probe,replay,recording/store}/**',
      'src/runtime/**',
      'src/cli/{commands/test,formats/github}.ts',
    ],
    rules: {
      'no-restricted-imports': [
        'error',
        {
          patterns: [
            {
              regex: '^((node:)?fs(/promises)?|atomically)$',
              importNames: FILE_WRITERS,
              message: "Change a user's files with applyEdit.",
            },
          ],
        },
      ],
    },
  },
  { files: ['test/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
);
