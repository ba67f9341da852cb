if [[ abc == a* ]]; then echo matches; else echo differs; fi
