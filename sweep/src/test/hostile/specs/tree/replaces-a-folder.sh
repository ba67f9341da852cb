ls tree; rm -r tree && mkdir tree && touch tree/other && chmod 0 tree
