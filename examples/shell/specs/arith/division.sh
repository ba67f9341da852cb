# Division truncates towards zero.
echo $((7 / 2)) $((-7 / 2)) $((-7 % 2))
