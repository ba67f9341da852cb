[ "$1" = reference ] && { echo plain; exit; }
env | sort | tr '\n' ' '
