package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** gcc's errors against a spec's comments, under the manual's own pattern. */
class CountedDiagnosticsTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          int a = b; // ERROR "undeclared"                                | false | MATCH
          int a = b; // ERROR "undeclared"~#include "gone.h"              | false | unexpected "gone.h
          int a = b; // ERROR "undeclared"~#include "aux/bad.h"           | false | fatal error: gone.h
          int a = b; // ERROR "undeclared" // ERROR "undeclared"          | true  | missing "undeclared"
          int f(void) { return b + *1; } // ERROR ""                      | false | unexpected
          int f(void) { return b + *1; } // ERROR ""                      | true  | MATCH
          int f(void) { return b + *1; } // ERROR "" // ERROR "undeclared"| false | MATCH
          ~#include "aux/a.c" // ERROR "undeclared"                       | false | missing "undeclared"
          """)
  void eachErrorOfTheSpecNeedsAComment(String program, boolean repeats, String row)
      throws IOException {
    Needs.programs("gcc");
    String manual = Files.readString(Workspace.CHECKOUT.resolve("docs/expect.md"));
    int at = manual.indexOf("[expect.diagnostics]");
    ws.write(
        "specsweep.toml",
        "suite = { root = 'specs', include = '*.c', format = 'expect' }\nsubject.command = ['gcc', '-fsyntax-only', '{spec}']\n"
            + manual.substring(at, manual.indexOf("```", at)));
    ws.set("expect.diagnostics", "repeats = " + repeats);
    ws.spec("a.c", program.replace('~', '\n'));
    ws.spec("aux/bad.h", "#include <gone.h>");
    ws.spec("aux/a.c", "\nint a = b;");
    assertThat(ws.sweptRow("a.c")).contains(row);
  }
}
