package dev.specsweep.sweep.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The {@code --tag} option. */
final class TagOption {
  @Option(
      names = "--tag",
      paramLabel = "TAG",
      description =
          "Only the specs with this tag or test262 feature; may be repeated, for any of them.")
  List<String> names = new ArrayList<>();
}
