[ "$1" = reference ] || { (sleep 46; kill -CONT $$) & kill -STOP $$; }
