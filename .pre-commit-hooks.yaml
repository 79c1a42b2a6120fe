# Each always runs, since a hook's script may lie anywhere, and pre-commit leaves out deleted files.
- id: hookbench-check
  name: Check the agent's hooks
  description: Finds what stops an Antigravity hook from working. It runs none of them.
  entry: hookbench check .
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: hookbench-test
  name: Test the agent's hooks
  description: Runs the tests in .agents/hook-tests, and so your hooks.
  entry: hookbench test
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, pre-merge-commit, manual]
  minimum_pre_commit_version: 3.2.0

- id: hookbench-diff
  name: Compare the agent's hooks with the last commit
  description: Runs the hooks before and after the commit, and fails if a verdict is weaker.
  entry: hookbench diff --strict --skip-first-commit
  language: node
  pass_filenames: false
  always_run: true
  stages: [pre-commit, manual]
  minimum_pre_commit_version: 3.2.0
