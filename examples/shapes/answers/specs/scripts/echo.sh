# POSIX leaves it to the shell whether echo reads escapes.
echo 'a\nb'
