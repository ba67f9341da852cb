printf "Undefined.\n[line 1]\n" >&2; exit 70 # error: Undefined.
