package dev.specsweep.sweep.cli;

import static java.util.stream.Collectors.joining;

import dev.specsweep.gates.perf.compare.Comparison;
import dev.specsweep.gates.perf.measure.PerfResult;
import dev.specsweep.sweep.command.perf.Perf;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.PerfText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.text.ShellWords;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep perf compare main --record",
    name = "compare",
    description =
        "Compare two executables or revisions, case by case. Exits 1 if the verdict is red.")
final class PerfCompareCommand implements Action {
  private enum Form {
    TEXT,
    MARKDOWN,
    JSON,
    BENCHER
  }

  @Mixin PerfOptions options;
  @Mixin JsonOption json;

  @Option(names = "--format", paramLabel = "FORM", description = "text, markdown, json or bencher.")
  String format = "text";

  @Option(
      names = "--smoke",
      description = "Run each case once a side, and judge only that it ran and what it answered.")
  boolean smoke;

  @Option(
      names = "--inject-slowdown",
      paramLabel = "F",
      description = "Multiply the head's samples, and mark the result.")
  @Nullable Double slowdown;

  @Option(names = "--record", description = "Write perf-receipt.md, for `gate receipt`.")
  boolean record;

  @Parameters(
      index = "0",
      paramLabel = "BASE",
      description = "An executable, or a git revision to build.")
  String base = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "HEAD",
      description = "The same. Default: the working tree.")
  @Nullable String head;

  @Override
  public int run(Context context, Terminal terminal) {
    Form form = json.wanted ? Form.JSON : Flags.choice("--format", format, Form.class);
    Perf perf = options.perf(smoke, slowdown, context, terminal);
    Perf.Compared compared =
        record
            ? perf.record(base, Optional.ofNullable(head))
            : perf.compare(base, Optional.ofNullable(head));
    if (record) {
      terminal.tell(
          compared
              .receipt()
              .map(file -> "Wrote " + context.caller().show(file) + "; commit it.")
              .orElse(
                  "specsweep: --record: a case failed, so no receipt is written; fix the case first"));
    }
    Comparison comparison = compared.comparison();
    switch (form) {
      case JSON -> terminal.json(comparison.json());
      case BENCHER ->
          terminal.json(
              PerfResult.bencher(
                  comparison.cases().stream().flatMap(one -> one.head().stream()).toList()));
      case MARKDOWN -> terminal.emit(PerfText.markdown(comparison, repeat()));
      case TEXT -> PerfText.print(terminal, comparison, repeat());
    }
    return Exit.of(comparison.passed());
  }

  private String repeat() {
    List<String> words = new ArrayList<>(List.of("specsweep", "perf", "compare", base));
    Optional.ofNullable(head).ifPresent(words::add);
    BiConsumer<String, Optional<?>> option =
        (flag, value) -> value.ifPresent(it -> words.addAll(List.of(flag, it.toString())));
    option.accept("-c", Optional.ofNullable(options.config.name));
    options.cases.forEach(glob -> option.accept("--case", Optional.of(glob)));
    option.accept("--samples", Optional.ofNullable(options.samples));
    option.accept("--warmup", Optional.ofNullable(options.warmup));
    option.accept("--pin", Optional.ofNullable(options.core));
    option.accept("--inject-slowdown", Optional.ofNullable(slowdown));
    return words.stream().map(ShellWords::quote).collect(joining(" ")) + (smoke ? " --smoke" : "");
  }
}
