package dev.specsweep.sweep.format.test262;

import dev.specsweep.record.json.Json;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.Optional;
import java.util.regex.Pattern;

/** The one file that the plain host gives an engine: the host, the harness and the test. */
record PlainScript(JsCase test, SuiteFiles files) {
  private static final String BEGAN = "$specsweep.tell(\"Began\");";
  private static final String EVALUATED = "$specsweep.tell(\"Evaluated\");";
  private static final Pattern LEXICAL = Pattern.compile("(?m)^(?:let|const|class)\\b");

  /** All that stands before the test's first line. */
  String prelude() {
    if (test.mode() == JsCase.Mode.RAW) {
      return "";
    }
    StringBuilder text =
        new StringBuilder(test.mode() == JsCase.Mode.STRICT ? "\"use strict\";\n" : "");
    text.append("var $specsweep = ")
        .append(JsHost.PLAIN.script())
        .append(";\n$specsweep.tell(\"Parsed\");\n");
    test.harness().forEach(name -> text.append(files.read(name).orElseThrow()).append("\n;\n"));
    return text.insert(text.length() - 1, isCaught() ? "" : BEGAN).toString();
  }

  /**
   * Whether the test runs through eval, so that its error can be caught: what an engine prints does
   * not tell an error from a string. Only a clash of global declarations needs a real script.
   */
  boolean isCaught() {
    if (test.mode() == JsCase.Mode.RAW || test.meta().negative().isEmpty()) {
      return false;
    }
    FrontMatter.Negative wanted = test.meta().negative().get();
    boolean mayClash =
        wanted.type().equals("SyntaxError")
            && LEXICAL.matcher(test.code()).find()
            && !test.code().contains("throw");
    return wanted.phase().equals("runtime") && !mayClash;
  }

  String text() {
    if (!isCaught()) {
      // More text could complete a statement that must not parse.
      boolean bare =
          test.mode() == JsCase.Mode.RAW || test.phaseToShow().equals(Optional.of("parse"));
      return prelude() + test.source() + (bare ? "" : "\n;" + EVALUATED + "\n");
    }
    return prelude()
        + "try { eval("
        + literal(BEGAN + test.source())
        + "); "
        + EVALUATED
        + " } catch (error) { $specsweep.threw(\"unknown\", error); }\n";
  }

  private static String literal(String text) {
    return Json.line(text).strip().replace("\u2028", "\\u2028").replace("\u2029", "\\u2029");
  }
}
