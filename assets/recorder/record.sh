# Hookbench's recorder: stores the payload on stdin as one file. $1 is the event.
#
# The hook's command sources this file, having already silenced all output and fixed the exit
# status at 0. It starts only cat before it returns; all else happens in a background child.

PATH=$PATH:/usr/bin:/bin
umask 077
# The limit fits the largest payload that Hookbench reads. Past it, cat fails without dumping core.
trap '' XFSZ
ulimit -f 33000

store=$HOME/.hookbench/recordings
[ -d "$store/v1" ] || mkdir -p "$store/v1"
cd "$store/v1" || exit

conversation=$ANTIGRAVITY_CONVERSATION_ID
case $conversation in *[!A-Za-z0-9_-]*) conversation= ;; esac
[ ${#conversation} -le 100 ] || conversation=

# A file for each event keeps simultaneous events apart. Its modification time is the event's.
serial=0
while [ -e "$$-$serial.$1.$conversation.json" ]; do serial=$((serial + 1)); done
file=$$-$serial.$1.$conversation.json

# Some Antigravity versions leave stdin open. The payload is then kept once it looks complete.
is_stdin_left_open() {
  sleep 0.05
  kill -0 "$reader" || return
  [ "$(tail -c 1 "$file")" = '}' ] || sleep 0.5
  kill -0 "$reader"
}

drop_if_empty() {
  [ -s "$file" ] || rm -f "$file"
}

# A sweep reads the whole store, so it waits until a twentieth of the size limit may have been used.
is_sweep_due() {
  printf . >>../arrivals
  read -r arrivals <../arrivals
  [ $((${#arrivals} * 32)) -ge $((megabytes * 1024 / 20)) ] || [ ! -e ../swept ] ||
    [ -n "$(find "$file" ../swept \( -size +64 -o -mmin +10 \))" ]
}

# Sizes are those on disk, and at least a block of 4 KB.
list_excess() {
  unset BLOCK_SIZE LS_BLOCK_SIZE QUOTING_STYLE CLICOLOR_FORCE
  find . -name '*.json' -mmin +$((days * 1440)) &&
    LC_ALL=C ls -skt | awk -v room=$((megabytes * 1024 * 19 / 20)) '/\.json$/ {
      size = $1 < 4 ? 4 : $1
      if (size > room || (used += size) > room) print $2
    }'
}

# A slow disk takes many seconds to delete thousands of files, so no new batch begins once the
# timer has ended. The next event continues the sweep.
sweep() {
  true >../arrivals
  touch ../swept
  sleep 0.8 &
  timer=$!
  list_excess |
    xargs -n 100 sh -c 'rm -f -- "$@"; [ $# -lt 100 ] || kill -0 "$0" || exit 255' "$timer" ||
    rm -f ../swept
}

trap exit USR1
exec 3<&0
cat <&3 >"$file" &
reader=$!
{
  if is_stdin_left_open; then
    kill -USR1 $$
    (sleep 0.7; kill "$reader"; drop_if_empty) &
  else
    drop_if_empty
  fi
  read -r days megabytes <../../limits
  : "${days:=14}" "${megabytes:=100}"
  is_sweep_due && sweep
} 3<&- </dev/null &
wait "$reader"
