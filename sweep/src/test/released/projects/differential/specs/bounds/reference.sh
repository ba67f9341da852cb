seq 400
