case $1 in
  jit) printf '1\nzwei\n3\nvier\n' ;;
  v1.0) printf '1\n2\n3\n4\n5\n'; exit 3 ;;
  *) printf '1\n2\n3\n4\n' ;;
esac
