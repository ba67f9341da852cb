package dev.specsweep.sweep.format.test262;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.CommandWords;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.Test262Settings;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.Plan;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.spec.Selection;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * The test262 format: each side is judged against the front matter, and never against the other.
 */
public record Test262(SweepConfig config, Test262Settings settings) implements Format {
  private static final Set<String> FLAGS =
      Set.of(
          "onlyStrict",
          "noStrict",
          "module",
          "raw",
          "async",
          "generated",
          "CanBlockIsFalse",
          "CanBlockIsTrue",
          "non-deterministic");

  @Override
  public Oracle oracle() {
    return Oracle.ASSERTIONS;
  }

  @Override
  public List<Interpreter> interpreters() {
    return config.interpreters();
  }

  private JsHost host(Interpreter of) {
    return JsHost.of(of.isReference() ? settings.referenceHost() : settings.host());
  }

  @Override
  public Optional<CommandWords> batchOf(Interpreter side) {
    return host(side).batch(side.last().command());
  }

  @Override
  public boolean isSpec(String path) {
    return !path.substring(path.lastIndexOf('/') + 1).contains("_FIXTURE")
        && !path.startsWith(settings.harness() + "/");
  }

  @Override
  public Map<String, String> inHeader() {
    Map<String, String> stated =
        new HashMap<>(
            Map.of(
                "suite.format",
                Test262Settings.NAME,
                "subject.host",
                Spelling.of(settings.host()),
                "test262.harness",
                settings.harness(),
                "test262.skip-features",
                String.join(" ", settings.skipFeatures()),
                "test262.skip-flags",
                String.join(" ", settings.skipFlags())));
    config
        .reference()
        .ifPresent(
            it -> stated.put("test262.reference-host", Spelling.of(settings.referenceHost())));
    stated.remove("test262.harness", "harness");
    stated.values().removeIf(String::isEmpty);
    return stated;
  }

  /** Node takes a {@code .js} file for a module only below such a package. */
  @Override
  public Map<String, String> treeFiles() {
    return interpreters().stream().anyMatch(it -> host(it) == JsHost.NODE)
        ? Map.of("package.json", "{\"type\": \"module\"}\n")
        : Map.of();
  }

  @Override
  public Plan forGuests(boolean hasReference) {
    return (spec, files) ->
        scenarios(spec, files).stream()
            .map(
                one ->
                    one instanceof JsScenario js && js.referenceCanRun()
                        ? new JsGuest(js, config.requireReference(), config.subject())
                        : one)
            .toList();
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    String source = files.require(spec);
    FrontMatter meta;
    try {
      meta = FrontMatter.of(source);
    } catch (IllegalArgumentException e) {
      throw new Fault(
          spec + ": bad front matter: " + e.getMessage() + "; correct the file, or exclude it", e);
    }
    Optional<String> skip =
        Stream.concat(
                meta.features().stream()
                    .filter(settings.skipFeatures()::contains)
                    .map(name -> "feature " + name),
                meta.flags().stream()
                    .filter(settings.skipFlags()::contains)
                    .map(name -> "flag " + name))
            .findFirst();
    if (skip.isPresent()) {
      return List.of(Scenario.skipped(skip.get()));
    }
    List<String> includes = harnessFiles(meta, files, spec.toString());
    return JsCase.Mode.of(meta.flags()).stream()
        .map(mode -> new JsCase(Placeholders.SPEC, source, meta, mode, includes))
        .<Scenario>map(
            test ->
                new JsScenario(
                    test, host(config.subject()), config.reference().map(this::host), files))
        .toList();
  }

  /**
   * A test whose front matter cannot be read has no tags, and a sweep says what is wrong with it.
   */
  @Override
  public Set<String> tags(Supplier<Optional<String>> source) {
    try {
      return source
          .get()
          .map(
              text -> {
                FrontMatter meta = FrontMatter.of(text);
                return Stream.concat(
                        meta.features().stream(), Stream.of(EDITION + Editions.of(meta, text)))
                    .collect(Collectors.toUnmodifiableSet());
              })
          .orElse(Set.of());
    } catch (IllegalArgumentException e) {
      return Set.of();
    }
  }

  private List<String> harnessFiles(FrontMatter meta, SuiteFiles files, String user) {
    Set<String> names = new LinkedHashSet<>(List.of("assert.js", "sta.js"));
    if (meta.flags().contains("async")) {
      names.add("doneprintHandle.js");
    }
    names.addAll(meta.includes());
    List<String> paths =
        meta.flags().contains("raw")
            ? List.of()
            : names.stream().map(name -> settings.harness() + "/" + name).toList();
    for (String path : paths) {
      if (!files.has(path)) {
        throw config
            .file()
            .bad(
                Test262Settings.NAME,
                "harness",
                user
                    + " needs "
                    + Escapes.escape(path)
                    + ", which the suite lacks; suite.root is the folder that holds test/ and harness/");
      }
    }
    return paths;
  }

  @Override
  public Optional<Plan> proof() {
    return Optional.of(
        (spec, files) -> {
          List<String> harness = harnessFiles(FrontMatter.of(""), files, "every test");
          List<Scenario> proofs = new ArrayList<>();
          for (Interpreter engine : interpreters()) {
            for (int sum : List.of(2, 3)) {
              proofs.add(new JsProof(engine, host(engine), sum, harness, files, config.file()));
            }
          }
          return proofs;
        });
  }

  /** A name that no test has skips nothing. The suite's own list spares reading every test. */
  @Override
  public List<String> warnings(Selection selection, SuiteFiles files) {
    Set<String> features =
        Lines.of(files.read("features.txt").orElse(""))
            .map(line -> line.replaceFirst("#.*", "").strip())
            .collect(Collectors.toCollection(HashSet::new));
    Set<String> flags = new HashSet<>(FLAGS);
    Iterator<SpecId> specs = selection.all().iterator();
    while (!(features.containsAll(settings.skipFeatures())
            && flags.containsAll(settings.skipFlags()))
        && specs.hasNext()) {
      try {
        FrontMatter meta = FrontMatter.of(files.read(specs.next().file()).orElse(""));
        features.addAll(meta.features());
        flags.addAll(meta.flags());
      } catch (IllegalArgumentException e) {
        // A sweep that selects this test says what is wrong with it.
      }
    }
    return Stream.concat(
            unknown("skip-features", settings.skipFeatures(), features),
            unknown("skip-flags", settings.skipFlags(), flags))
        .toList();
  }

  private static Stream<String> unknown(String key, Set<String> given, Set<String> known) {
    return given.stream()
        .filter(name -> !known.contains(name))
        .map(
            name ->
                "test262."
                    + key
                    + ": no test has \""
                    + Escapes.escape(name)
                    + "\", so it skips nothing"
                    + Spelling.nearest(name, known)
                        .map(near -> "; did you mean \"" + Escapes.escape(near) + "\"?")
                        .orElse("."));
  }
}
