kill -SEGV $$ # expect: never
