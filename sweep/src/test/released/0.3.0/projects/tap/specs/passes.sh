printf '1..2\nok 1 - first\nok 2 - in time\n'
