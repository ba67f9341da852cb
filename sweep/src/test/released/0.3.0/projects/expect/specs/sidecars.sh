echo out; echo "at 0x1f" >&2; exit 3
