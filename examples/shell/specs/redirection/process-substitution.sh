cat <(echo inner)
