#!/usr/bin/env bash
# The one step of action.yml. Its inputs come as variables, so that no branch's or game's name is ever read as code.
set -euo pipefail

flags=()
[[ -z "$INPUT_SERVER" ]] || flags+=("--server=$INPUT_SERVER")
[[ -z "$INPUT_GAME" ]] || flags+=("--game=$INPUT_GAME")
[[ -z "$INPUT_FAIL_ON" ]] || flags+=("--fail-on=$INPUT_FAIL_ON")
while read -r line; do
  read -ra words <<<"$line"
  if [[ "$line" =~ ^--[a-z-]+= && "$line" != *" --"* ]]; then flags+=("$line"); else flags+=("${words[@]}"); fi
done <<<"$INPUT_ARGS"

# The report quotes the game, and the runner would obey a line of it that looks like a workflow command.
fence="$(node -p 'crypto.randomUUID()')"
echo "::stop-commands::$fence"
trap 'echo "::$fence::"' EXIT
node "$GITHUB_ACTION_PATH/bin/playproof.js" check "${flags[@]}" -- "$INPUT_TARGET" 2>&1
