package dev.specsweep.sweep.format;

import static java.util.Objects.requireNonNull;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.config.Table;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * The test262 format: each side is judged against the front matter, and never against the other.
 */
final class Test262 implements Format {
  static final String NAME = "test262";

  private final Table table;
  private final Map<Side, JsHost> hosts = new EnumMap<>(Side.class);
  private final String harness;
  private final Set<String> skipFeatures;
  private final Set<String> skipFlags;

  Test262(SweepConfig config) {
    table =
        config
            .file()
            .root()
            .table(NAME)
            .only("host", "reference-host", "harness", "skip-features", "skip-flags");
    JsHost host = table.choice("host", JsHost.class).orElse(JsHost.PLAIN);
    hosts.put(Side.SUBJECT, host);
    JsHost referenceHost = table.choice("reference-host", JsHost.class).orElse(host);
    if (config.interpreters().containsKey(Side.REFERENCE)) {
      hosts.put(Side.REFERENCE, referenceHost);
    }
    harness = table.string("harness").orElse("harness");
    skipFeatures = new TreeSet<>(table.list("skip-features", name -> name).orElse(List.of()));
    skipFlags = new TreeSet<>(table.list("skip-flags", name -> name).orElse(List.of()));
  }

  @Override
  public boolean isSpec(String path) {
    return !path.substring(path.lastIndexOf('/') + 1).contains("_FIXTURE")
        && !path.startsWith(harness + "/");
  }

  @Override
  public boolean runsAsConfigured() {
    return false;
  }

  @Override
  public List<String> rules() {
    return List.of(
        "format=" + NAME,
        "hosts=" + hosts,
        "harness=" + harness,
        "skip-features=" + skipFeatures,
        "skip-flags=" + skipFlags);
  }

  /** Node takes a {@code .js} file for a module only below such a package. */
  @Override
  public Map<String, String> treeFiles() {
    return hosts.containsValue(JsHost.NODE)
        ? Map.of("package.json", "{\"type\": \"module\"}\n")
        : Map.of();
  }

  @Override
  public List<Scenario> scenarios(String spec, SuiteFiles files) {
    String source = files.require(spec);
    FrontMatter meta;
    try {
      meta = FrontMatter.of(source);
    } catch (IllegalArgumentException e) {
      throw new Fault(
          Escapes.escape(spec)
              + ": bad front matter: "
              + e.getMessage()
              + "; mend the file, or exclude it",
          e);
    }
    Optional<String> skip =
        Stream.concat(
                meta.features().stream()
                    .filter(skipFeatures::contains)
                    .map(name -> "feature " + name),
                meta.flags().stream().filter(skipFlags::contains).map(name -> "flag " + name))
            .findFirst();
    if (skip.isPresent()) {
      return List.of(Scenario.decided(Verdict.SKIP, skip.get()));
    }
    List<String> includes = harnessFiles(meta, files, Escapes.escape(spec));
    return JsCase.Mode.of(meta.flags()).stream()
        .map(mode -> new JsCase(Placeholders.SPEC, source, meta, mode, includes))
        .map(test -> new Scenario(Spelling.of(test.mode()), bench -> judge(test, bench, files)))
        .toList();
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
            : names.stream().map(name -> harness + "/" + name).toList();
    for (String path : paths) {
      if (!files.has(path)) {
        throw table.bad(
            "harness",
            user
                + " needs "
                + Escapes.escape(path)
                + ", which the suite lacks; suite.root is the folder that holds test/ and harness/");
      }
    }
    return paths;
  }

  private JsHost host(Side side) {
    return requireNonNull(hosts.get(side));
  }

  private Judgement judge(JsCase test, Bench bench, SuiteFiles files) {
    Classifier classifier = bench.classifier();
    Optional<String> lacking = host(Side.SUBJECT).cannotRun(test);
    if (lacking.isPresent()) {
      return lacks(lacking.get(), classifier);
    }
    Transcript run = bench.run(Side.SUBJECT, host(Side.SUBJECT).launch(test, files));
    Optional<Judgement> stopped = classifier.bySubject(run);
    if (stopped.isPresent()) {
      return stopped.get();
    }
    JsResult result = JsResult.of(test, host(Side.SUBJECT), run, classifier);
    if (result instanceof JsResult.Failed failed) {
      return excuse(test, bench, files)
          .orElseGet(() -> classifier.judgement(Verdict.DIFF, failed.why()));
    }
    return result instanceof JsResult.HostLacks lack
        ? lacks(lack.what(), classifier)
        : Judgement.MATCH;
  }

  private static Judgement lacks(String what, Classifier classifier) {
    return classifier.judgement(Verdict.SKIP, "the host lacks " + what);
  }

  /**
   * The row, if there is a reference and it does no better. One whose host cannot try excuses
   * nothing.
   */
  private Optional<Judgement> excuse(JsCase test, Bench bench, SuiteFiles files) {
    if (!hosts.containsKey(Side.REFERENCE) || host(Side.REFERENCE).cannotRun(test).isPresent()) {
      return Optional.empty();
    }
    Transcript run = bench.run(Side.REFERENCE, host(Side.REFERENCE).launch(test, files));
    return bench
        .classifier()
        .byReference(run)
        .or(
            () ->
                JsResult.of(test, host(Side.REFERENCE), run, bench.classifier())
                        instanceof JsResult.Failed
                    ? Optional.of(new Judgement(Verdict.SKIP, "reference fails too"))
                    : Optional.empty());
  }

  /** A command that passes everything, or nothing, would otherwise give a full and false record. */
  @Override
  public void prove(Bench bench, SuiteFiles files) {
    for (Side side : hosts.keySet()) {
      Transcript passing =
          tryOut(
              side,
              "assert.sameValue(1 + 1, 2);",
              JsResult.Passed.class,
              "pass a test that asserts 1 + 1 === 2",
              bench,
              files);
      Transcript failing =
          tryOut(
              side,
              "assert.sameValue(1 + 1, 3);",
              JsResult.Failed.class,
              "fail a test that asserts 1 + 1 === 3",
              bench,
              files);
      if (host(side) == JsHost.PLAIN && failing.ending().equals(passing.ending())) {
        throw unproven(side, "exit with an error when a test throws", failing);
      }
    }
  }

  private Transcript tryOut(
      Side side,
      String source,
      Class<? extends JsResult> wanted,
      String duty,
      Bench bench,
      SuiteFiles files) {
    FrontMatter meta = FrontMatter.of("");
    JsCase test =
        new JsCase(
            Placeholders.STAGED + "/proof.js",
            source,
            meta,
            JsCase.Mode.SLOPPY,
            harnessFiles(meta, files, "every test"));
    Launch launch = host(side).launch(test, files);
    Map<String, byte[]> staged = new HashMap<>(launch.files());
    staged.put("proof.js", OsText.encode(source));
    Transcript run = bench.run(side, new Launch(staged, launch.arguments()));
    if (!wanted.isInstance(JsResult.of(test, host(side), run, bench.classifier()))) {
      throw unproven(side, duty, run);
    }
    return run;
  }

  private Fault unproven(Side side, String duty, Transcript run) {
    return table.bad(
        side == Side.SUBJECT ? "host" : "reference-host",
        "under the "
            + Spelling.of(host(side))
            + " host the "
            + side.label()
            + " does not "
            + duty
            + " ("
            + run.ending()
            + "), so no verdict would mean anything; check "
            + side.label()
            + ".command and the host"
            + Excerpt.first(run));
  }
}
