inner() { echo "$value"; }
outer() { local value=local; inner; }
value=global
outer
inner
