cat <<< 'a string'
