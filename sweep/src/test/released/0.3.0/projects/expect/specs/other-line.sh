printf "Undefined.\n[line 12]\n" >&2; exit 70 # error: Undefined.
