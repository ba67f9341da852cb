set -e
false || echo survived
false
echo unreachable
