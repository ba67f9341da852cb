# Prints a program's stack at each fatal signal, or ten times while it runs, and then ends it.
# The arguments are the debugger, the seconds between those looks or 0, and the command.
debugger=$1 pause=$2
shift 2
log=$TMPDIR/specsweep-stacks
: >"$log"

# The newest process is the one that a wrapper waits for.
newest_first() {
  sed -n 's/.*[Pp]rocess \([0-9][0-9]*\).*/\1/p' "$log" | awk '!seen[$0]++ { all = $0 " " all } END { print all }'
}
stacks=1000
if [ "$pause" != 0 ]; then
  stacks=10
  for taken in 0 1 2 3 4 5 6 7 8 9; do
    until [ -n "$(newest_first)" ] && [ "$(grep -c 'db) bt' "$log")" -ge $taken ]; do sleep 0.02; done
    sleep "$pause"
    for process in $(newest_first); do kill -STOP "$process" && break; done
  done >/dev/null 2>&1 &
fi

case ${debugger##*/} in
  gdb)
    # Without the system's debug files, a frame of the C library says which library it is from.
    cat >"$log.gdb" <<'END'
set debug-file-directory /nonexistent
set disable-randomization off
set detach-on-fork off
set schedule-multiple on
set width 0
set print frame-arguments none
handle all nostop noprint pass
handle SIGSEGV SIGBUS SIGILL SIGFPE SIGABRT stop
handle SIGSTOP stop nopass
tcatch exec
run
info inferiors
while $stacks > 0
  inferior 1
  continue
  if $_thread
    echo (gdb) bt\n
    backtrace 100
    set $stacks -= 1
  end
end
END
    "$debugger" -nx -batch -ex "set \$stacks = $stacks" -x "$log.gdb" \
      --args /bin/sh -c 'exec "$@" >/dev/null 2>&1' sh "$@"
    ;;
  *)
    cat >"$log.in"
    set -- -k 'bt 100' -k kill -k quit -- "$@"
    for _ in 0 1 2 3 4 5 6 7 8 9; do set -- -o continue -o 'bt 100' "$@"; done
    # shellcheck disable=SC2016 # These are lldb's variables.
    frame='#${frame.index} {${function.name}} (){ at ${line.file.basename}:${line.number}}{ from ${module.file.fullpath}}\n'
    "$debugger" --no-lldbinit --batch -o 'settings set target.disable-aslr false' \
      -o "settings set frame-format \"$frame\"" \
      -o "process launch --stop-at-entry -i '$log.in' -o /dev/null -e /dev/null" "$@"
    ;;
esac >>"$log" 2>&1
cat "$log"
exit 1
