package dev.specsweep.sweep.command.stack;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class NativeStackTest {
  private static String gdb(String... functions) {
    return "(gdb) bt\n"
        + IntStream.range(0, functions.length)
            .mapToObj(i -> "#" + i + "  0x0000a in " + functions[i] + " (x=...) at a.c:" + i + "\n")
            .collect(joining());
  }

  @Test
  void aHandlerAndTheCLibraryAreNotWhereTheBugIs() {
    String output =
        gdb("report")
            + "#1  <signal handler called>\n#2  0x7f in strlen () from /lib/libc.so.6\n#3  0x1 in ns::Vm<int>::push (this=...) at vm.cc:9\n#4  0x2 in main ()\n[Switching]\n#0  other () at b.c:1\n";
    assertThat(NativeStack.in(output, false).orElseThrow().place())
        .isEqualTo("in ns::Vm<int>::push, called by main");
  }

  @Test
  void aHangIsWhereAllLooksFindIt() {
    assertThat(
            NativeStack.in(gdb("a", "loop", "main") + gdb("b", "c", "loop", "main"), true)
                .orElseThrow()
                .place())
        .isEqualTo("in loop");
  }

  @Property(seed = "43")
  void otherOutputNeverHidesTheFrames(@ForAll String noise) {
    assertThat(NativeStack.in(noise + "\n" + gdb("f", "g"), false).orElseThrow().frames())
        .map(NativeStack.Frame::function)
        .containsExactly("f", "g");
  }
}
