# Bash reads this while a handler is debugged. It traces a script's commands, each with its line.
if [ -n "${HOOKBENCH_BASH_ENV-}" ]; then . "$HOOKBENCH_BASH_ENV"; fi
if [ -z "${BASH_EXECUTION_STRING-}" ]; then
  # The programs that the script starts are not traced.
  BASH_ENV=${HOOKBENCH_BASH_ENV-}
  PS4='+ ${BASH_SOURCE:-$0}:$LINENO: '
  set -x
fi
