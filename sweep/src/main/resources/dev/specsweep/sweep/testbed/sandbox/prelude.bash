# Bash reads this before a spec's own command, and then dies of any signal that a part of that command dies of.
# SIGPIPE is how a pipeline ends. A Python script passes its child's SIGSEGV on as 245, and SIGABRT as 250.
unset BASH_ENV
__specsweep() {
  local status
  for status; do
    case $status in 245 | 250) status=$((384 - status)) ;; esac
    if ((status > 128 && status < 144 && status != 141)); then
      trap - DEBUG ERR EXIT
      kill -$((status - 128)) $$
      exit "$status"
    fi
  done
  trap '__specsweep "${PIPESTATUS[@]}"' EXIT
}
# LLVM's own program would turn a crash into status 1.
not() {
  if [ "$1" = --crash ]; then
    command not "$@"
  else
    "$@"
    case $? in 0 | 126 | 127) return 1 ;; esac
  fi
}
# Subshells inherit these traps, which keep them from replacing themselves with their last command.
set -TE
trap '__specsweep "${PIPESTATUS[@]}"' DEBUG ERR
