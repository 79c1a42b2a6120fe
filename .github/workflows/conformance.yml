# Compares Hookbench with the newest version of each real program, so that a changed one shows.
name: Conformance

on:
  schedule:
    - cron: '17 5 * * 1'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  newest:
    runs-on: ubuntu-latest
    timeout-minutes: 180
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 20
          cache: npm
      - uses: actions/setup-python@v5
        with:
          python-version: '3.12'
      - uses: actions/setup-go@v5
        with:
          go-version: stable
          cache: false
      # Ubuntu otherwise lets only root make the network namespace that keeps the programs offline.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: node scripts/install.mjs
      - run: npm run test:conformance
        env:
          HOOKBENCH_CONFORMANCE_NEWEST: '1'
          HOOKBENCH_REQUIRE_ALL: '1'
