count() { echo "$# $1"; }
count a b c
echo "$#"
