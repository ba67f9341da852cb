<?xml version="1.0" encoding="UTF-8"?>
<testsuites name="specsweep" tests="21" failures="5" errors="0" skipped="4">
  <testsuite name="bounds" tests="3" failures="0" errors="0" skipped="0">
    <testcase classname="bounds" name="bounds/flood.sh"><system-out>STOPPED output</system-out></testcase>
    <testcase classname="bounds" name="bounds/reference.sh"><system-out>STOPPED reference output</system-out></testcase>
    <testcase classname="bounds" name="bounds/spin.sh"><system-out>SLOW cpu</system-out></testcase>
  </testsuite>
  <testsuite name="crash" tests="2" failures="0" errors="0" skipped="0">
    <testcase classname="crash" name="crash/panic.sh"><system-out>CRASH aborted: panic in N ms</system-out></testcase>
    <testcase classname="crash" name="crash/signal.sh"><system-out>CRASH SIGABRT: vm.c:88: the stack is empty</system-out></testcase>
  </testsuite>
  <testsuite name="diff" tests="7" failures="2" errors="0" skipped="0">
    <testcase classname="diff" name="diff/bytes.sh"><system-out>DIFF stdout, 1 line: got "&lt;b&gt;|\t\x1b\xff é {path}", want "plain"</system-out></testcase>
    <testcase classname="diff" name="diff/lines.sh"><failure message="changed: was DIFF stdout, 1 line: got &quot;vier&quot;, want &quot;2&quot; (lines 2, 4 are wrong); now DIFF stdout, 2 lines: got &quot;zwei&quot;, want &quot;2&quot; (lines 2, 4 are wrong)">changed: was DIFF stdout, 1 line: got "vier", want "2" (lines 2, 4 are wrong); now DIFF stdout, 2 lines: got "zwei", want "2" (lines 2, 4 are wrong)</failure></testcase>
    <testcase classname="diff" name="diff/long.sh"><system-out>DIFF stdout, 1 line: got "1,2,3,4,5,6,7,x,9,10,11,12,13,14,15,16,17,1x,19,20,21,22,23,24,25,26,27,2x,29,30,31,32,33...", want "1,2,3,4,5,6,7,8,9,10,11,12,13,14,15,16,17,18,19,20,21,22,23,24,25,26,27,28,29,30,31,32,33..."</system-out></testcase>
    <testcase classname="diff" name="diff/newline.sh"><system-out>DIFF stdout, 1 line: got "end" (no newline), want "end"</system-out></testcase>
    <testcase classname="diff" name="diff/silent.sh"><failure message="regressed: was MATCH; now DIFF exit, got 2, want 0: cannot raise 2 to 3 (line 1 is wrong, 1 extra line comes first in stderr, and the exit status differs)">regressed: was MATCH; now DIFF exit, got 2, want 0: cannot raise 2 to 3 (line 1 is wrong, 1 extra line comes first in stderr, and the exit status differs)</failure></testcase>
    <testcase classname="diff" name="diff/status.sh"><system-out>DIFF exit, got 3, want 0: why</system-out></testcase>
    <testcase classname="diff" name="diff/stderr.sh"><system-out>DIFF stderr, 1 line: got "warning at 0x{address} in {suite}/diff/stderr.sh", want nothing</system-out></testcase>
  </testsuite>
  <testsuite name="same" tests="5" failures="3" errors="0" skipped="0">
    <testcase classname="same" name="same/#odd name.sh"></testcase>
    <testcase classname="same" name="same/input.sh"><failure message="new: was no row; now MATCH">new: was no row; now MATCH</failure></testcase>
    <testcase classname="same" name="same/input2.sh"><failure message="gone: was MATCH; now no row">gone: was MATCH; now no row</failure></testcase>
    <testcase classname="same" name="same/masked.sh"><failure message="fixed: was SLOW cpu; now MATCH">fixed: was SLOW cpu; now MATCH</failure></testcase>
    <testcase classname="same" name="same/near.sh"></testcase>
  </testsuite>
  <testsuite name="skipped" tests="4" failures="0" errors="0" skipped="4">
    <testcase classname="skipped" name="skipped/both.sh"><skipped message="both failed"/></testcase>
    <testcase classname="skipped" name="skipped/empty.sh"><skipped message="reference tested nothing"/></testcase>
    <testcase classname="skipped" name="skipped/later.sh"><skipped message="=needs a network (later): see the notes"/></testcase>
    <testcase classname="skipped" name="skipped/reference.sh"><skipped message="reference SIGSEGV"/></testcase>
  </testsuite>
</testsuites>
