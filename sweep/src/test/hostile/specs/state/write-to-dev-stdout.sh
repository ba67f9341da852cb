[ "$1" = reference ] && { echo first; echo second; exit; }
echo first; echo second > /dev/stdout
