package dev.specsweep.sweep.report.html;

import static java.util.stream.Collectors.joining;

import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.text.Resources;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Puts the page together from its template, its style, its scripts and the libraries that they use.
 */
final class PageFiles {
  private static final String PREACT = "/META-INF/resources/webjars/preact/10.27.2/";
  private static final String HTM = "/META-INF/resources/_static/htm/3.1.1/";

  /** Each uses only those before it. */
  private static final List<String> SCRIPTS =
      List.of(
          "model.js",
          "filter.js",
          "address.js",
          "widgets.js",
          "rates.js",
          "causes.js",
          "detail.js",
          "specs.js",
          "charts.js",
          "app.js");

  private PageFiles() {}

  static String assemble(String data, String chunks) {
    String libraries =
        "/* Preact:\n"
            + text(PREACT + "LICENSE")
            + "\nhtm is under the Apache License 2.0. */\n"
            + Stream.of(
                    PREACT + "dist/preact.umd.js",
                    PREACT + "hooks/dist/hooks.umd.js",
                    HTM + "dist/htm.js")
                .map(name -> text(name).replaceAll("(?m)^//# sourceMappingURL=.*$", ""))
                .collect(joining("\n"));
    return Placeholders.expand(
        text("report.html"),
        Map.of(
            "{@style}",
            text("report.css"),
            "{@libraries}",
            libraries,
            "{@script}",
            SCRIPTS.stream().map(PageFiles::text).collect(joining("\n")),
            "{@data}",
            data,
            "{@chunks}",
            chunks));
  }

  private static String text(String name) {
    return Resources.text(PageFiles.class, name);
  }
}
