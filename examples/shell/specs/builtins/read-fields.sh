echo 'a b c d' | { read -r first second rest; echo "$rest/$second/$first"; }
