[ "$1" = reference ] || for signal in TERM INT HUP USR1 TSTP; do kill -$signal $PPID; done
echo same
