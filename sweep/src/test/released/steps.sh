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

# The steps from here on are for the projects of 0.2.0.

install_logs() {
  mkdir -p .specsweep/runs
  cp -R "$RELEASED/stored/$1/." .specsweep/runs
  sed -i "s|\"/project\"|\"$PWD\"|" .specsweep/runs/*/sweep.json
}

copy_shards() {
  cp -R "$RELEASED/stored/$1" shards
}

# Leaves the logs as a sweep does that is killed after its last row.
unfinish_logs() {
  rm .specsweep/runs/*/summary.json .specsweep/runs/*/size
}

# forget_rows [START]: drops the rows whose names start so, or all of them.
forget_rows() {
  find record -name verdicts.tsv -exec sed -i "/^# /b; \\|^${1-}.|d" {} +
  find record -name STATUS.md -delete
}

# Records from which a sweep moves rows in each way, back to the released ones.
stale_records() {
  find record -name verdicts.tsv -exec sed -i -e 's/\tMATCH$/\tCRASH\tSIGSEGV/;t' -e 's/\tSKIP\t.*/\tMATCH/' \
    -e 's/\tstdout 2,4$/\tstdout 2-4/' -e '/^numbers.float/d' -e '/::closes/d' -e '$a zz.sh\tMATCH' {} +
}

commit_records() {
  git init -q -b main
  commit records record
}

# The digest of the sources in a check's log has their absolute paths.
no_sources() {
  sed -i '/^sources/d' specsweep.toml
}

# A log has the path and the stamp of such a file, and so holds in one folder only. Shards do not compare them.
more_library() {
  echo : >lib/more.sh
}

# In the subjects project: a spec whose answer on one subject is another each time.
counting_spec() {
  echo '[ $1 = jit ] || { echo same; exit; }; echo >>"$PROJECT/count"; wc -l <"$PROJECT/count"' >specs/same.sh
}

# In the team project: a subject that also fails same.sh.
other_platform() {
  sed -i 's/^subject.*/subject.command = ["sh", "-c", "echo subject"]/' specsweep.toml
}
