# Steps that commands.tsv and the tests take in a copy of a project, before a command.

commit() {
  message=$1
  shift
  git add "$@"
  GIT_AUTHOR_DATE='2001-01-01T00:00:00Z' GIT_COMMITTER_DATE='2001-01-01T00:00:00Z' \
    git -c user.name=test -c user.email=test@example.invalid commit -qm "$message"
}

# One row of each kind of move, in the differential project.
move_rows() {
  echo 'echo same' >specs/diff/silent.sh
  echo 'echo $1' >specs/same/masked.sh
  sed -i 's/zwei/2/' specs/diff/lines.sh
  echo 'echo $1' >specs/new.sh
  rm specs/same/input.sh
}

# The same, in a copy of its record.
other_record() {
  sed -e '/^diff.silent/s/DIFF.*/MATCH/' -e '/^same.masked/s/MATCH/SLOW\tcpu/' -e 's/2 lines: got "zwei"/1 line: got "vier"/' \
    -e 's/^same.input/same\/input2/' record/verdicts.tsv >other.tsv
}

install_log() {
  mkdir -p .specsweep/runs
  cp -R "$RELEASED/stored/$1" .specsweep/runs/20010101-000000-000-run
}

unstable_spec() {
  echo "[ \$1 = reference ] || { echo >>'$PWD/count'; wc -l <'$PWD/count'; exit; }; echo 1" >specs/unstable.sh
}

three_builds() {
  printf '%s\n' 'suite = { root = "specs", include = "diff/*.sh" }' 'reference.command = ["sh", "{spec}", "reference"]' \
    'subject = { command = ["sh", "{config}/build.sh"], build = ["true"] }' >specsweep.toml
  git init -q -b main
  for answer in 8 '8 # again' 9; do
    echo "echo $answer" >build.sh
    commit "$answer" build.sh specsweep.toml
  done
}

# In the perf project: a branch whose measured code differs from main's.
faster_branch() {
  git init -q -b main
  commit base src specsweep.toml
  git checkout -qb work
  cp faster src/lang
  commit head src
}
