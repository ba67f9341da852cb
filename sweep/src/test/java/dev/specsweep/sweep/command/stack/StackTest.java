package dev.specsweep.sweep.command.stack;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Tag("slow")
class StackTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void anInterpreterInC() {
    Needs.programs("cc", "gdb");
    ws.write(
        "lang.c",
        """
        #include <stdio.h>
        #include <stdlib.h>
        #include <string.h>
        int *volatile nowhere;
        void load(void) { printf("%d", *nowhere); }
        void store(void) { *nowhere = 1; }
        int descend(int n) { return descend(n + 1) + 1; }
        void spin(void) { for (;;) {} }
        void hoard(void) { for (int i = 0; i < 2000; i++) { memset(malloc(1 << 20), 1, 1 << 20); for (volatile int j = 0; j < 1000000; j++) {} } }
        int main(int count, char **words) {
          FILE *spec = fopen(words[1], "r");
          for (int c; (c = getc(spec)) != EOF;) {
            if (c == 'L') load();
            if (c == 'S') store();
            if (c == 'D') descend(0);
            if (c == 'P') spin();
            if (c == 'H') hoard();
          }
        }
        """);
    ws.shell("cc -g -w lang.c -o lang");
    config("['./lang', '{spec}']");
    Stream.of("L", "S", "D", "P", "H").forEach(name -> ws.spec(name + ".x", "a\n" + name + "\nb"));
  }

  private void config(String command) {
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = '*.x' }\nlimits = { cpu = '1s', memory = '50MiB' }\nreference.command = ['true', '{spec}']\nsubject.command = "
            + command
            + "\n");
  }

  @ParameterizedTest
  @CsvSource({
    "L,'It crashed in load, called by main'",
    "D,It crashed in a recursion of descend",
    "P,It was stopped in spin",
    "H,It was stopped in hoard"
  })
  void showNamesWhereTheSubjectWas(String spec, String place) {
    assertThat(ws.run("show", spec + ".x", "--stack").exits(1).out()).contains(place, "lang.c:");
  }

  @Test
  void aWrapperIsFollowed() {
    config("['sh', '-c', '/bin/true; {config}/lang \"$0\"; exit 3', '{spec}']");
    assertThat(ws.run("show", "P.x", "--stack", "--json").json().at("/stack/place").asText())
        .isEqualTo("in spin");
  }

  @Test
  void lldbDoesAsWellAndOneOfThemIsNeeded() {
    Needs.programs("lldb");
    ws.shell("for name in true sh cat sed awk grep sleep; do ln -s $(which $name) $OUTSIDE; done");
    String lldb = ws.shell("command -v lldb").strip();
    ws.environment.put("PATH", ws.outside().toString());
    ws.run("show", "S.x", "--stack").refuses("neither gdb nor lldb");
    ws.shell("/bin/ln -s " + lldb + " $OUTSIDE");
    assertThat(ws.run("show", "S.x", "--stack").out())
        .contains("It crashed in store, called by main");
    assertThat(ws.run("show", "P.x", "--stack").out()).contains("It was stopped in spin");
  }

  @Test
  void twoCrashesWithOneSignalAreTwoCausesAndTwoFindings() {
    ws.shell("rm specs/[DPH].x");
    String[] hunt = {
      "hunt", "--json", "--tries", "4", "--generate", "[ $(({seed} % 2)) = 0 ] && echo L || echo S"
    };
    assertThat(ws.run(hunt).exits(1).json().get("findings")).hasSize(2);
    ws.run("run").exits(0);
    assertThat(ws.run("causes", "--deep").out())
        .contains("CRASH SIGSEGV in load", "CRASH SIGSEGV in store");
    assertThat(ws.run("show", "--cause", "SIGSEGV in store").out()).startsWith("S.x");
    ws.shell("sed -i.old 's/) store()/) {}/' lang.c; cc -g -w lang.c -o lang");
    assertThat(ws.run(hunt).exits(0).json().get("fixed"))
        .singleElement()
        .satisfies(file -> assertThat(ws.read(file.asText())).contains("S"));
  }

  @Test
  void aRunawayIsReduced() {
    assertThat(ws.run("reduce", "H.x").exits(0).out().strip()).isEqualTo("H");
  }
}
