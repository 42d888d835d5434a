# shellcheck shell=bash
# Sourced by scripts that run work in the background. Whatever is still running ends with the script.

declare -A asides
aside_logs=$(mktemp -d)
trap 'kill -- "${asides[@]/#/-}" 2>/dev/null || true; rm -rf "$aside_logs"' EXIT

# start_aside NAME COMMAND...: runs it in a process group of its own.
start_aside() {
  set -m
  "${@:2}" </dev/null >"$aside_logs/$1" 2>&1 &
  set +m
  asides[$1]=$!
}

# finish_aside NAME: waits for it, shows its output, and fails if it did.
finish_aside() {
  local status=0
  wait "${asides[$1]}" || status=$?
  unset "asides[$1]"
  cat "$aside_logs/$1"
  [ $status = 0 ] || fail "the $1 failed; see above"
}
