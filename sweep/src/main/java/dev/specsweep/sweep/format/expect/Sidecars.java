package dev.specsweep.sweep.format.expect;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The files beside a spec that hold its answers: {@code x.out}, {@code x.err} and {@code x.exit}
 * for {@code x.lang}, or {@code x.lang.out} and so on. Those of its cases lie in a folder {@code
 * x.cases}.
 */
public record Sidecars(String stdout, String stderr, String exit) {

  /** The extensions that a config's {@code [expect]} table gives, or the usual ones. */
  public static Sidecars of(SweepConfig config) {
    ExpectSettings settings =
        config.format() instanceof ExpectSettings own ? own : ExpectSettings.DEFAULT;
    return new Sidecars(settings.stdoutFile(), settings.stderrFile(), settings.exitFile());
  }

  List<String> all() {
    return List.of(stdout, stderr, exit);
  }

  public boolean isSidecar(String path) {
    return all().stream().anyMatch(path::endsWith);
  }

  /** A spec's path without its extension. */
  public static String stem(String spec) {
    int dot = spec.lastIndexOf('.');
    return dot > spec.lastIndexOf('/') + 1 ? spec.substring(0, dot) : spec;
  }

  /** The specs that some files are, or may be the sidecars of, in the files' order. */
  public static List<SpecId> owners(Collection<String> files, List<SpecId> specs) {
    Map<String, List<SpecId>> byStem = new LinkedHashMap<>();
    files.forEach(
        file ->
            byStem.put(
                file.contains(".cases/")
                    ? file.substring(0, file.lastIndexOf(".cases/"))
                    : stem(file),
                new ArrayList<>()));
    for (SpecId spec : files.isEmpty() ? List.<SpecId>of() : specs) {
      Optional.ofNullable(byStem.getOrDefault(stem(spec.file()), byStem.get(spec.file())))
          .ifPresent(owners -> owners.add(spec));
    }
    return byStem.values().stream().flatMap(List::stream).toList();
  }

  /** What the names of a spec's sidecars may be without their extensions, the usual one first. */
  public static List<String> stems(SpecId spec) {
    return spec.isCase()
        ? List.of(stem(spec.file()) + ".cases/" + spec.caseFileName())
        : List.of(stem(spec.file()), spec.file());
  }

  /** The name of one of a spec's sidecars: one that exists, or else the usual one. */
  public static String name(SpecId spec, String extension, SuiteFiles files) {
    return stems(spec).stream()
        .map(stem -> stem + extension)
        .filter(files::has)
        .findFirst()
        .orElse(stems(spec).get(0) + extension);
  }

  /**
   * The text of each sidecar that says what a run did. An empty one stands for a file that must not
   * exist.
   */
  public Map<String, Optional<String>> describe(
      SpecId spec, Transcript run, CompareRules rules, SuiteFiles suite) {
    Map<String, Optional<String>> files = new LinkedHashMap<>();
    files.put(name(spec, stdout, suite), Optional.of(rules.mask(run.stdout())));
    int code = run.ending().status().shellCode();
    files.put(name(spec, exit, suite), code == 0 ? Optional.empty() : Optional.of(code + "\n"));
    if (rules.streams().contains(Channel.STDERR)) {
      String patterns =
          Lines.of(rules.mask(run.stderr()))
              .filter(line -> !line.isBlank())
              .map(line -> UserPattern.forLine(line) + "\n")
              .collect(joining());
      files.put(name(spec, stderr, suite), Optional.of(patterns).filter(text -> !text.isEmpty()));
    }
    return files;
  }
}
