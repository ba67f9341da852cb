package dev.specsweep.sweep.command.init;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.CommandText;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.TomlText;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.text.Glob;
import dev.specsweep.sweep.text.Resources;
import dev.specsweep.sweep.text.ShellWords;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Fills a preset's template in. */
final class Draft {

  private static final Set<String> NOT_SPECS =
      Set.of(
          "",
          ".md",
          ".txt",
          ".toml",
          ".json",
          ".tsv",
          ".in",
          ".out",
          ".err",
          ".stderr",
          ".exit",
          ".exp",
          ".expected",
          ".stdout",
          ".fixed");

  private final InitOptions options;
  private final Caller caller;
  private final Path folder;
  private final Path suite;

  /** A draft of a config that will lie in a folder. */
  Draft(InitOptions options, Caller caller, Path folder) {
    this.options = options;
    this.caller = caller;
    this.folder = folder;
    this.suite = caller.resolve(options.suite());
    if (!Files.isDirectory(suite)) {
      throw new Fault(
          "--suite: there is no folder " + options.suite() + "; name the one that holds the specs");
    }
    if (options.preset().needsReference() && options.reference().isEmpty()) {
      throw new Fault(
          "--reference is missing; this preset compares two interpreters, while --preset expect needs only one");
    }
    if (options.reference().isPresent()
        && List.of(Preset.LIT, Preset.UI).contains(options.preset())) {
      throw new Fault("--reference: these specs state their own answers; leave it out");
    }
    onlyFor(Preset.RUBYSPEC, "--mspec", options.mspec());
    onlyFor(Preset.TEST262, "--host", options.host().or(options::referenceHost));
    if (options.compile().or(options::referenceCompile).isPresent()
        && !List.of(Preset.PLAIN, Preset.EXPECT, Preset.TAP).contains(options.preset())) {
      throw new Fault("--compile is for the presets plain, expect and tap; leave it out");
    }
  }

  private void onlyFor(Preset preset, String flag, Optional<String> value) {
    if (value.isPresent() && options.preset() != preset) {
      throw new Fault(flag + " is for --preset " + Spelling.of(preset) + "; leave it out");
    }
  }

  /** The files that the config needs beside it, by name. */
  Map<String, String> companions() {
    return options.preset().scripts().stream()
        .collect(Collectors.toMap(name -> name, name -> Resources.text(Draft.class, name)));
  }

  /** The commands that may print the reference's version, the likeliest first. */
  List<List<String>> versionCommands() {
    return options
        .referenceCompile()
        .or(options::reference)
        .filter(it -> options.preset() != Preset.EXPECT)
        .map(text -> words("--reference", text))
        .map(
            words ->
                options.preset() == Preset.RUBYSPEC
                    ? List.of(concat(words, List.of("-e", "print RUBY_ENGINE, ' ', RUBY_VERSION")))
                    : Stream.of("--version", "-v", "-V", "version")
                        .map(flag -> List.of(words.get(0), flag))
                        .toList())
        .orElse(List.of());
  }

  /** What is likely a mistake in the commands. */
  List<String> warnings() {
    return Stream.of(
            Optional.of(options.subject()),
            options.reference(),
            options.compile(),
            options.referenceCompile())
        .flatMap(Optional::stream)
        .filter(text -> CommandText.hasBareSpecInScript(ShellWords.split("", text)))
        .distinct()
        .map(
            text ->
                "in `"
                    + text
                    + "`, the shell would take a spec's name with a space or a $ apart; write \"$0\" in the script, and put {spec} after it")
        .toList();
  }

  /**
   * The config's text.
   *
   * @param version the words that make the reference print its version; none if there are none
   */
  String config(List<String> version) {
    List<String> subject = words("--subject", options.subject());
    Optional<List<String>> reference = options.reference().map(text -> words("--reference", text));
    Map<String, String> values = new HashMap<>();
    values.put("{@root}", TomlText.string(fromConfig(options.suite())));
    List<String> include = include();
    values.put("{@include}", TomlText.list(include));
    String aborted =
        HostLanguage.of(ShellWords.split("", options.compile().orElse(options.subject())), caller)
            .map(language -> language.keys(include))
            .orElse("");
    values.put("{@aborted}", aborted);
    // A Lox in Java or Python is most likely a port of jlox.
    values.put("{@lox}", aborted.isEmpty() ? "c" : "java");
    values.put("{@compare}", aborted.isEmpty() ? "" : "[compare]\n" + aborted + "\n");
    values.put(
        "{@subject}",
        side(subject, options.compile())
            + BuildKeys.of(
                folder,
                suite.normalize(),
                options.compile().map(text -> words("--compile", text)).orElse(subject).stream()
                    .filter(word -> !word.contains(" ") || word.startsWith("."))
                    .toList()));
    values.put(
        "{@reference}",
        reference
            .map(
                words ->
                    "[reference]\n"
                        + side(words, options.referenceCompile())
                        + (version.isEmpty()
                            ? ""
                            : "\n# Its first line goes into the record, and lets the reference's answers be cached.\nversion = "
                                + TomlText.list(version)))
            .orElse("# [reference]\n# command = [\"...\"]"));
    values.put("{@sidecars}", options.preset() == Preset.EXPECT ? sidecars() : "");
    values.put(
        "{@hosts}",
        "host = "
            + TomlText.string(options.host().orElseGet(() -> hostOf(subject)))
            + reference
                .map(
                    words ->
                        "\nreference-host = "
                            + TomlText.string(
                                options
                                    .referenceHost()
                                    .orElseGet(() -> referenceHostOf(words, subject))))
                .orElse(""));
    values.put("{@common}", Resources.text(Draft.class, "common.toml").strip());
    return Preset.withBatches(
        Placeholders.expand(
            withoutIdleOverrides(Resources.text(Draft.class, template(include) + ".toml"), include),
            values));
  }

  /**
   * Makes a comment of each override whose {@code when} no spec has, as each sweep would warn of
   * it.
   */
  private String withoutIdleOverrides(String template, List<String> include) {
    List<Glob> globs = include.stream().map(Glob::parse).toList();
    return Pattern.compile("\\[\\[override]]\nwhen = '(.*)'\n(?:.+\n)+")
        .matcher(template)
        .replaceAll(
            override -> {
              UserPattern when = UserPattern.compile(override.group(1));
              Listing files = Listing.of(suite, Set.of());
              boolean isUsed =
                  files
                      .files()
                      .filter(name -> Glob.anyMatches(globs, name))
                      .anyMatch(name -> when.isFoundIn(TextFiles.bytes(files.path(name))));
              return Matcher.quoteReplacement(
                  isUsed ? override.group() : override.group().replaceAll("(?m)^(?=.)", "# "));
            });
  }

  /** The preset's name, or that of a language whose specs state more than the preset would read. */
  private String template(List<String> include) {
    return Stream.of("lox", "wren")
        .filter(
            language ->
                options.preset() == Preset.EXPECT
                    && include.stream().allMatch(glob -> glob.endsWith("." + language)))
        .findFirst()
        .orElse(Spelling.of(options.preset()));
  }

  /** The keys of one side's table. */
  private String side(List<String> words, Optional<String> compile) {
    if (compile.isPresent()) {
      List<String> first = words("--compile", compile.get());
      first =
          Placeholders.namesTheSpec(String.join(" ", first))
              ? first
              : concat(first, List.of(Placeholders.SPEC, "-o", InitOptions.PRODUCT));
      return "steps = [\n  { name = \"compile\", command = "
          + TomlText.list(first)
          + " },\n  { name = \"run\", command = "
          + TomlText.list(words)
          + " },\n]";
    }
    List<String> bare = words.stream().filter(word -> !word.equals(Placeholders.SPEC)).toList();
    return "command = "
        + switch (options.preset()) {
          case TEST262 -> TomlText.list(words);
          case UNITTEST ->
              TomlText.list(
                  concat(
                      bare,
                      List.of(
                          Placeholders.CONFIG + "/" + Preset.UNITTEST_DRIVER,
                          Placeholders.SUITE,
                          OsText.of(requireNonNull(RealPaths.real(suite).getFileName())),
                          Placeholders.SPEC)));
          case PLAIN, EXPECT, TAP, LIT, UI ->
              TomlText.list(
                  Placeholders.namesTheSpec(String.join(" ", words))
                      ? words
                      : concat(words, List.of(Placeholders.SPEC)));
          case RUBYSPEC ->
              TomlText.list(
                      concat(
                          bare,
                          List.of(
                              mspecRun(),
                              "-B",
                              Placeholders.CONFIG + "/" + Preset.MSPEC_FORMATTER,
                              Placeholders.SPEC)))
                  + "\nenv = { RUBY_EXE = \"{program}\", RUBY_FLAGS = "
                  + TomlText.string(bare.stream().skip(1).collect(joining(" ")))
                  + " }";
        };
  }

  private static List<String> concat(List<String> first, List<String> second) {
    return Stream.concat(first.stream(), second.stream()).toList();
  }

  private String mspecRun() {
    String run = options.mspec().orElseGet(() -> options.suite() + "/../mspec") + "/bin/mspec-run";
    if (!Files.isRegularFile(caller.resolve(run))) {
      throw new Fault("--mspec: there is no " + run + "; name a checkout of ruby/mspec");
    }
    return anchored(run);
  }

  private static String hostOf(List<String> words) {
    String name = words.get(0).substring(words.get(0).lastIndexOf('/') + 1);
    return name.matches("node(js)?") ? "node" : name.equals("qjs") ? "quickjs" : "plain";
  }

  private String referenceHostOf(List<String> reference, List<String> subject) {
    return reference.get(0).equals(subject.get(0))
        ? options.host().orElseGet(() -> hostOf(subject))
        : hostOf(reference);
  }

  /** A typed command, with the files that it names made to hold from inside the fixture tree. */
  private List<String> words(String flag, String text) {
    List<String> words = new ArrayList<>(ShellWords.split(flag, text));
    for (int i = 0; i < words.size(); i++) {
      String word = words.get(i);
      Path path = caller.resolve(word);
      if (i == 0 && word.contains("/") && !word.startsWith("{")) {
        String program = fromConfig(word);
        words.set(i, program.contains("/") ? program : "./" + program);
      } else if (i > 0
          && (Files.isRegularFile(path) || (word.contains("/") && Files.isDirectory(path)))) {
        words.set(i, anchored(word));
      }
    }
    return words;
  }

  /** A typed path as the config must give it: relative, unless it is absolute and far from here. */
  private String fromConfig(String typed) {
    Path path = caller.resolve(typed).normalize();
    String relative = OsText.of(folder.relativize(path));
    return typed.startsWith("/") && !path.startsWith(folder)
        ? OsText.of(path)
        : relative.isEmpty() ? "." : relative;
  }

  private String anchored(String typed) {
    String path = fromConfig(typed);
    return path.startsWith("/") ? path : Placeholders.CONFIG + "/" + path;
  }

  private List<String> include() {
    if (!options.include().isEmpty()) {
      return options.include();
    }
    return List.of(
        switch (options.preset()) {
          case RUBYSPEC -> "{language,core}/**/*_spec.rb";
          case TEST262 -> "test/**/*.js";
          case UNITTEST -> "**/test*.py";
          case PLAIN, EXPECT, TAP, LIT, UI -> "**/*" + Glob.quote(commonestExtension());
        });
  }

  private SortedMap<String, Integer> extensions(Predicate<String> counted) {
    SortedMap<String, Integer> counts = new TreeMap<>();
    Listing.of(suite, Set.of())
        .files()
        .filter(counted)
        .forEach(
            name ->
                counts.merge(name.substring(Placeholders.stem(name).length()), 1, Integer::sum));
    return counts;
  }

  /** The table for sidecars that are not called .out. */
  private String sidecars() {
    Set<String> present = extensions(name -> true).keySet();
    return Stream.of(".expected", ".exp")
        .filter(it -> present.contains(it) && !present.contains(".out"))
        .findFirst()
        .map(it -> "[expect]\nstdout-file = \"" + it + "\"\n\n")
        .orElse("");
  }

  private String commonestExtension() {
    SortedMap<String, Integer> counts = extensions(name -> true);
    counts.keySet().removeAll(NOT_SPECS);
    return counts.entrySet().stream()
        .max(
            Map.Entry.<String, Integer>comparingByValue()
                .thenComparing(entry -> -entry.getKey().length()))
        .filter(
            most ->
                5 * most.getValue() >= counts.values().stream().mapToInt(Integer::intValue).sum())
        .filter(this::hasNoRival)
        .map(Map.Entry::getKey)
        .orElseThrow(
            () ->
                new Fault(
                    "cannot tell which files in "
                        + options.suite()
                        + " are specs; name them with --include GLOB"));
  }

  /**
   * Files of data may be the specs, if there are more of them and they are no spec's companions.
   */
  private boolean hasNoRival(Map.Entry<String, Integer> specs) {
    SortedMap<String, Integer> others =
        extensions(
            name ->
                Stream.of(Placeholders.stem(name) + specs.getKey(), Placeholders.stem(name))
                    .noneMatch(
                        spec ->
                            spec.endsWith(specs.getKey())
                                && Files.exists(OsText.resolve(suite, spec))));
    return Stream.of(".toml", ".json", ".txt", ".in", ".md")
        .allMatch(data -> others.getOrDefault(data, 0) <= Math.max(2, specs.getValue()));
  }
}
