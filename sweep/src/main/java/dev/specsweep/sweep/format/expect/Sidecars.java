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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The files beside a spec that hold its answers: {@code x.out}, {@code x.err} and {@code x.exit}
 * for {@code x.lang}.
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

  /**
   * The text of each sidecar that says what a run did. An empty one stands for a file that must not
   * exist.
   */
  public Map<String, Optional<String>> describe(SpecId spec, Transcript run, CompareRules rules) {
    Map<String, Optional<String>> files = new LinkedHashMap<>();
    files.put(stem(spec.file()) + stdout, Optional.of(rules.mask(run.stdout())));
    int code = run.ending().status().shellCode();
    files.put(stem(spec.file()) + exit, code == 0 ? Optional.empty() : Optional.of(code + "\n"));
    if (rules.streams().contains(Channel.STDERR)) {
      String patterns =
          Lines.of(rules.mask(run.stderr()))
              .filter(line -> !line.isBlank())
              .map(line -> UserPattern.forLine(line) + "\n")
              .collect(joining());
      files.put(stem(spec.file()) + stderr, Optional.of(patterns).filter(text -> !text.isEmpty()));
    }
    return files;
  }
}
