for job in 1 2 3; do echo "job $job" & done
wait
