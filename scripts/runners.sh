# The part of scripts/bench that times real suites against their own runners.
# shellcheck shell=bash disable=SC2154

init() { "$specsweep" init "$@" >output 2>&1 || { cat output; exit 1; }; }

# against [NAME COMMAND]: sweeps the config in this folder, and races check against a command.
# The other runners exit 1 for a test that fails, so each command must show its tally instead.
against() {
  local workers
  sweep . | grep -E '^[0-9]+ (specs|files)'
  cp record/verdicts.tsv alone
  for workers in 1 6; do
    for option in "" --no-cache; do
      "$specsweep" run -j $workers $option >output 2>&1 && cmp record/verdicts.tsv alone || { cat output; exit 1; }
    done
  done
  local check="\$specsweep check -j $JOBS --json" cold=()
  if grep -q '^version' specsweep.toml; then
    cold=("check, with nothing kept, as in CI" "SPECSWEEP_STATE=$folder/state.\$round $check")
  fi
  race "$@" check "$check | note_share share.check" "${cold[@]}" "check --no-cache" "$check --no-cache"
  (($# == 0)) || cat tally
  shares
}

rubyspec() {
  local ruby spec mspec folders=("${@:4}")
  ruby=$(program "$1") spec=$(given "$2") mspec=$(given "$3")
  (($# > 3)) || folders=(core/{array,hash,integer})
  init --preset rubyspec --suite "$spec" --mspec "$mspec" --subject "$ruby" --reference "$ruby" \
    "${folders[@]/*/--include=&/**/*_spec.rb}"
  # The preset skips these as unsafe.
  "$specsweep" run --list | grep -v -E 'process/(setpriority|detach)_spec|io/nonblock_spec' >list
  cp -R "$spec" copy
  against mspec "(cd copy; setsid -w '$ruby' '$mspec/bin/mspec' run -t '$ruby' \$(<../list) </dev/null || true) | grep -a ' examples, ' >tally"
}

wren() {
  cp -R "$(given "$1")"/{bin,example,test,util} .
  init --preset expect --suite . --include 'test/**/*.wren' --subject 'bin/wren_test {spec.relative}'
  against util/test.py "{ python3 util/test.py || true; } | grep -ao 'All .* tests passed' >tally"
}

phpt() {
  local php
  php=$(program "$1")
  cp -R "$(given "$2")" specs
  # Neither runner gets the tests with sections that this config would skip.
  grep -rlPZ --include='*.phpt' '^--(?!(TEST|CREDITS|DESCRIPTION|FILE|EXPECT|EXPECTF|EXPECTREGEX)--)[A-Z_]+--' specs | xargs -0r rm
  cp -R specs copy
  cat >specsweep.toml <<CONFIG
suite = { format = "expect", root = "specs", include = "**/*.phpt" }
subject.command = ["$php", "-n", "-d", "display_errors=1", "-d", "error_reporting=E_ALL", "-d", "log_errors=0", "-d", "precision=14", "{spec}"]
compare.trim = true
[expect]
wildcards = { "%s" = '[^\r\n]+', "%S" = '[^\r\n]*', "%a" = '(?s).+', "%A" = '(?s).*', "%w" = '\s*', "%i" = '[+-]?\d+', "%d" = '\d+', "%x" = '[0-9a-fA-F]+', "%f" = '[+-]?\.?\d+\.?\d*(?:[Ee][+-]?\d+)?', "%c" = '.', "%e" = '/' }
sections.at = '^--([A-Z_]+)--$'
sections.parts = { TEST = "ignore", CREDITS = "ignore", DESCRIPTION = "ignore", FILE = "program", EXPECT = "stdout-exact", EXPECTF = "stdout", EXPECTREGEX = "stdout-pattern" }
CONFIG
  against run-tests.php "{ NO_INTERACTION=1 '$php' -n '$(given "$3")' -q -n -p '$php' -j$JOBS copy || true; } | grep -a '^Tests passed' >tally"
}

unittest() {
  local python modules=(test_{augassign,binop,bisect,bool,class,collections,complex,copy,deque,dict,enumerate,fractions,functools,heapq,iter,list,operator,range,string,textwrap})
  python=$(program "$1")
  init --preset unittest --suite "$(given "$2")" --subject "$python" --reference "$python" "${modules[@]/*/--include=&.py}"
  against "python -m test" "'$python' -m test -j$JOBS ${modules[*]} | grep 'tests OK' >tally"
}

jlox() {
  javac -d classes "$(given "$1")"/java/com/craftinginterpreters/lox/*.java "$checkout/examples/shapes/batch/Batch.java"
  cp -R "$(given "$1")/test" . && rm -r test/{benchmark,expressions,limit,scanning}
  init --preset expect --suite test --subject 'java -cp {config}/classes com.craftinginterpreters.lox.Lox'
  sed -i '/^command = /{ p; s/^command/batch/; s/"com\./"Batch", &/; s/"{spec}"/"{mark}", "{specs}"/ }' specsweep.toml
  against
}

node_suite() {
  init --preset test262 --suite "$(given "$1")" --include "${2:-test/built-ins/Promise}/**/*.js" --subject node --host node
  against
}
