name: CI

on:
  push:
    branches: [main]
    tags: ['v*']
  pull_request:

permissions:
  contents: read

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - run: node scripts/install.mjs
      - if: runner.os == 'Linux'
        run: npm run lint && npm run lint:python && npm run typecheck
      # These machines have no code-server, so @vscode/test-electron downloads VS Code.
      - if: runner.os == 'Linux'
        run: xvfb-run --auto-servernum --server-args='-screen 0 1600x1000x24' npm test
        env:
          HOOKBENCH_REQUIRE_ALL: '1'
      - if: runner.os == 'macOS'
        run: npm test
      # The other tests' hooks are written for sh.
      - if: runner.os == 'Windows'
        shell: bash
        run: |
          npx vitest run cli/example unit/schemas unit/grammars replay/payloads
          npm run test:editor -- smoke
      - if: failure()
        uses: actions/upload-artifact@v4
        with:
          name: editor-failures-${{ matrix.os }}
          path: .cache/editor-failures
          include-hidden-files: true
          if-no-files-found: ignore

  action:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v4
      - uses: ./
        with:
          working-directory: examples/guarded-project
          allow-weaker: 'true'

  package:
    if: github.ref_type == 'tag'
    needs: test
    runs-on: ubuntu-latest
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - run: node scripts/install.mjs && npm run package
      - uses: actions/upload-artifact@v4
        with:
          name: vsix
          path: '*.vsix'
          if-no-files-found: error
