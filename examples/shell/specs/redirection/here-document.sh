name=world
cat <<EXPANDED
hello $name
EXPANDED
cat <<'LITERAL'
hello $name
LITERAL
