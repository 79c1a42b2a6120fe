name: Hookbench
description: Checks and tests Antigravity hooks, and shows what a pull request changes in their verdicts.
branding:
  icon: shield
  color: blue

inputs:
  working-directory:
    description: The folder to look in, with those below it.
    default: .
  allow-weaker:
    description: With "true", a pull request that weakens a hook is reported, but doesn't fail.
    default: 'false'

runs:
  using: composite
  steps:
    # It uses the job's Node, since setting up another would change the one that the hooks get.
    - name: Install Hookbench
      id: install
      shell: bash
      run: |
        if ! node -e 'process.exit(parseInt(process.versions.node) >= 20 ? 0 : 1)'; then
          echo '::error title=Hookbench::Hookbench needs Node 20 or later. Put actions/setup-node before this step.'
          exit 1
        fi
        cd "$GITHUB_ACTION_PATH"
        if [ ! -f dist/cli.js ]; then
          node scripts/install.mjs
          npm run --silent build
        fi
        bin="$RUNNER_TEMP/hookbench-bin"
        mkdir -p "$bin"
        printf '#!/usr/bin/env bash\nexec node %q "$@"\n' "$PWD/dist/cli.js" > "$bin/hookbench"
        chmod +x "$bin/hookbench"
        echo "$bin" >> "$GITHUB_PATH"

    - name: Check the hooks
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: hookbench check . --format github

    - name: Run the hook tests
      if: ${{ !cancelled() && steps.install.outcome == 'success' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      run: |
        git ls-files -z --cached --others --exclude-standard -- \
          ':(glob,icase)**/.agents/hook-tests/*.json' > "$RUNNER_TEMP/hookbench-tests"
        files=()
        nested=false
        while IFS= read -r -d '' file; do
          files+=("./$file")
          [[ $file == .agents/* ]] || nested=true
        done < "$RUNNER_TEMP/hookbench-tests"
        if [ "${#files[@]}" = 0 ]; then
          echo '::notice title=No hook tests::No .agents/hook-tests folder holds a test, so none ran.'
        elif "$nested"; then
          hookbench test --format github "${files[@]}"
        else
          # With no files named, it also lists the hooks that no test ran.
          hookbench test --format github
        fi

    - name: Compare the hooks with the pull request's base
      if: ${{ !cancelled() && steps.install.outcome == 'success' && github.event_name == 'pull_request' }}
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        PR_BASE: ${{ github.event.pull_request.base.sha }}
        PR_HEAD: ${{ github.event.pull_request.head.sha }}
        ALLOW_WEAKER: ${{ inputs.allow-weaker }}
      run: |
        # The usual checkout is a merge into the base branch, which may have moved since the event.
        read -r base merged _ <<< "$(git cat-file commit HEAD | sed -n '/^$/,$d; s/^parent //p' | xargs)"
        [ "$merged" = "$PR_HEAD" ] || base=$PR_BASE
        if ! git cat-file -e "$base^{commit}" 2> /dev/null; then
          depth=()
          [ "$(git rev-parse --is-shallow-repository)" = false ] || depth=(--depth=1)
          if ! git fetch --quiet --no-tags "${depth[@]}" origin "$base"; then
            echo '::error title=Hooks not compared::The base commit could not be fetched. Give actions/checkout "fetch-depth: 0".'
            exit 1
          fi
        fi
        strict=(--strict)
        [ "$ALLOW_WEAKER" != true ] || strict=()
        hookbench diff "$base" --format github "${strict[@]}"
