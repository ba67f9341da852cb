seq 200
