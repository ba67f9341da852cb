printf "Undefined.\n[line 1]\n" >&2; exit 1 # error: Undefined.
