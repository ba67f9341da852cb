# Bash reads this before a spec's own command, and then dies of any signal that a part of that command dies of.
# SIGPIPE is how a pipeline ends. A Python script passes its child's SIGSEGV on as 245, and SIGABRT as 250.
unset BASH_ENV
__specsweep() {
  local status
  for status; do
    case $status in 245 | 250) status=$((384 - status)) ;; esac
    if ((status > 128 && status < 144 && status != 141)); then
      trap - DEBUG EXIT
      kill -$((status - 128)) $$
      exit "$status"
    fi
  done
}
trap '__specsweep "${PIPESTATUS[@]}"' DEBUG EXIT
