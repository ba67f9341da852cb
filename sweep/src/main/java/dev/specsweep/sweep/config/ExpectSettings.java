package dev.specsweep.sweep.config;

import dev.specsweep.classifier.Diagnostics;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.Wildcards;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.sweep.text.Glob;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.stream.Stream;

/**
 * The {@code [expect]} table.
 *
 * @param stdoutFiles where a spec's answers lie: each an extension, or a glob with a placeholder.
 *     So are the next two
 * @param snapshots the place of each stream whose sidecar is literal, and means an empty stream if
 *     it is missing
 * @param fallback whether a spec that states nothing is compared with the reference
 * @param anyStdout whether a spec that states no stdout may print anything
 * @param inHeader the settings that are not at their defaults, by their keys
 */
public record ExpectSettings(
    List<String> stdoutFiles,
    List<String> stderrFiles,
    List<String> exitFiles,
    Map<Channel, String> snapshots,
    List<CommentKind> comments,
    boolean fallback,
    boolean anyStdout,
    Wildcards wildcards,
    Optional<Sections> sections,
    Optional<Diagnostics.Form> diagnostics,
    Map<String, String> inHeader)
    implements FormatSettings {
  public static final String NAME = "expect";
  public static final ExpectSettings DEFAULT =
      new ExpectSettings(
          List.of(".out"),
          List.of(".err"),
          List.of(".exit"),
          Map.of(),
          List.of(),
          false,
          false,
          Wildcards.NONE,
          Optional.empty(),
          Optional.empty(),
          Map.of());

  static ExpectSettings read(Table root, Interpreter subject) {
    Table table =
        root.table(NAME)
            .only(
                "stdout-file",
                "stderr-file",
                "exit-file",
                "comment",
                "fallback",
                "any-stdout",
                "wildcards",
                "sections",
                "diagnostics",
                "snapshots");
    Map<Channel, String> snapshots = snapshots(root);
    for (String key : List.of("stdout-file", "fallback")) {
      if (table.has(key)
          && (key.equals("fallback")
              ? !snapshots.isEmpty()
              : snapshots.containsKey(Channel.STDOUT))) {
        throw table.bad(key, "it has no effect beside these snapshots; remove one of the two");
      }
    }
    List<String> stdout =
        Optional.ofNullable(snapshots.get(Channel.STDOUT))
            .map(List::of)
            .or(() -> places(table, "stdout-file"))
            .orElse(DEFAULT.stdoutFiles);
    List<String> stderr = places(table, "stderr-file").orElse(DEFAULT.stderrFiles);
    List<String> exit = places(table, "exit-file").orElse(DEFAULT.exitFiles);
    List<String> places =
        Stream.of(
                stdout,
                stderr,
                exit,
                snapshots.keySet().stream()
                    .filter(stream -> stream != Channel.STDOUT)
                    .map(snapshots::get)
                    .toList())
            .flatMap(List::stream)
            .toList();
    if (Set.copyOf(places).size() < places.size()) {
      throw root.bad(NAME, "two sidecars have one extension; give each its own");
    }
    Optional<Diagnostics.Form> diagnostics =
        table.has("diagnostics")
            ? Optional.of(diagnostics(table.table("diagnostics"), subject))
            : Optional.empty();
    boolean fallback =
        table.parsed("fallback", name -> Spelling.choose(name, List.of("reference"))).isPresent();
    boolean anyStdout = table.bool("any-stdout").orElse(false);
    List<CommentKind> comments =
        table.tables("comment").stream()
            .map(comment -> CommentKind.read(comment, diagnostics.isPresent(), subject))
            .toList();
    Map<String, String> inHeader = new HashMap<>(Map.of("suite.format", NAME));
    BiConsumer<String, Optional<String>> state =
        (key, value) -> value.ifPresent(text -> inHeader.put(NAME + "." + key, text));
    state.accept(
        "stdout-file",
        Optional.of(String.join(", ", stdout)).filter(it -> !stdout.equals(DEFAULT.stdoutFiles)));
    state.accept(
        "stderr-file",
        Optional.of(String.join(", ", stderr)).filter(it -> !stderr.equals(DEFAULT.stderrFiles)));
    state.accept(
        "exit-file",
        Optional.of(String.join(", ", exit)).filter(it -> !exit.equals(DEFAULT.exitFiles)));
    state.accept("comment", comments.stream().map(CommentKind::rule).reduce(String::concat));
    state.accept("fallback", Optional.of("reference").filter(it -> fallback));
    state.accept("any-stdout", Optional.of("true").filter(it -> anyStdout));
    Stream.of("wildcards", "sections", "diagnostics", "snapshots")
        .filter(table::has)
        .forEach(key -> state.accept(key, Optional.of(table.table(key).canonical())));
    return new ExpectSettings(
        stdout,
        stderr,
        exit,
        snapshots,
        comments,
        fallback,
        anyStdout,
        wildcards(table.table("wildcards")),
        table.has("sections")
            ? Optional.of(Sections.read(table.table("sections")))
            : Optional.empty(),
        diagnostics,
        inHeader);
  }

  private static Optional<List<String>> places(Table table, String key) {
    Optional<List<String>> places = table.list(key, ExpectSettings::place);
    if (places.filter(List::isEmpty).isPresent()) {
      throw table.bad(key, "it is empty; give an extension such as \".out\", or remove this key");
    }
    return places;
  }

  static SortedMap<Channel, String> snapshots(Table root) {
    Table table = root.table(NAME).table("snapshots");
    SortedMap<Channel, String> places = new TreeMap<>();
    table
        .keys()
        .forEach(
            key ->
                places.put(
                    table.parsed(key, place -> Channel.parse(key)).orElseThrow(),
                    table.parsed(key, ExpectSettings::place).orElseThrow()));
    return places;
  }

  public static boolean isExtension(String place) {
    return place.matches("\\.[^/]+") && !Placeholders.namesTheSpec(place);
  }

  private static String place(String text) {
    if (isExtension(text)) {
      return text;
    }
    if (!Placeholders.namesTheSpec(text) || text.matches("(?s).*\\{(spec|suite|config)}.*")) {
      throw new IllegalArgumentException(
          "\""
              + text
              + "\" is not an extension, nor a glob from suite.root with a part of the spec's path; write it like \".out\" or \"expected/{spec.stem}.out\"");
    }
    if (text.startsWith("/")) {
      throw new IllegalArgumentException(
          "\"" + text + "\" leaves the suite; give it from suite.root");
    }
    Glob.parse(
        Placeholders.expand(text.replace(Placeholders.SCENARIO, "s"), Placeholders.partsOf("a/b.c"))
            .replace("../", ""));
    return text;
  }

  private static Wildcards wildcards(Table table) {
    Map<String, UserPattern> patterns = new HashMap<>();
    for (String text : table.keys()) {
      if (text.isEmpty() || text.contains("\n")) {
        throw table.bad(text, "a wildcard is a piece of a line; write it like \"%d\" = '\\d+'");
      }
      UserPattern pattern = table.parsed(text, UserPattern::compile).orElseThrow();
      if (pattern.toString().matches("(?s).*\\(\\?P?<.*")) {
        throw table.bad(
            text,
            "a wildcard may stand twice in a text, so its groups can have no names; write them as (...)");
      }
      patterns.put(text, pattern);
    }
    return new Wildcards(patterns);
  }

  private static Diagnostics.Form diagnostics(Table table, Interpreter subject) {
    table.only("pattern", "stream", "step", "repeats");
    UserPattern pattern =
        table
            .parsed("pattern", UserPattern::compile)
            .orElseThrow(
                () -> table.missing("pattern", "':(?P<line>\\d+): error: (?P<message>.*)'"));
    if (pattern.indexOf("line") < 0) {
      throw table.bad("pattern", "it lacks the group \"line\"; write that part as (?P<line>\\d+)");
    }
    return new Diagnostics.Form(
        pattern,
        table.parsed("stream", Channel::standard).orElse(Channel.STDERR),
        table.parsed("step", subject::requireStep).orElse(""),
        table.bool("repeats").orElse(false));
  }

  /**
   * Reads exit statuses, of which any one will do.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static List<Integer> statuses(String text) {
    List<String> words = List.of(text.strip().split("[\\s,]+", -1));
    if (!words.stream()
        .allMatch(word -> word.matches("\\d{1,3}") && Integer.parseInt(word) <= 255)) {
      throw new IllegalArgumentException(
          "\""
              + Escapes.clip(text.strip(), 20)
              + "\" is not an exit status; give a number from 0 to 255, or several");
    }
    return words.stream().map(Integer::valueOf).toList();
  }
}
