package dev.specsweep.sweep.cli;

import static java.util.stream.Collectors.joining;

import dev.specsweep.gates.perf.compare.Comparer;
import dev.specsweep.gates.perf.compare.Comparison;
import dev.specsweep.gates.perf.compare.Grade;
import dev.specsweep.gates.perf.measure.Build;
import dev.specsweep.gates.perf.measure.PerfProject;
import dev.specsweep.gates.perf.measure.PerfResult;
import dev.specsweep.gates.perf.measure.Protocol;
import dev.specsweep.gates.perf.receipt.Receipt;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.TextFiles;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.ShellWords;
import dev.specsweep.sweep.view.PerfText;
import dev.specsweep.sweep.view.Terminal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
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
    PerfProject project = options.project(context);
    Protocol protocol = options.protocol(project.plan(), smoke, slowdown);
    if (record) {
      requireRecordable(project, protocol);
    }
    return options.with(
        project,
        context,
        terminal,
        (builder, sampler) -> {
          // A receipt is for commits, and the working tree's measured files are HEAD's.
          Function<String, Build> named =
              name -> record ? builder.revision(name) : Build.named(name, project, builder);
          List<Build> builds =
              options.select(
                  named.apply(base),
                  head == null && !record
                      ? builder.workingTree()
                      : named.apply(head == null ? "HEAD" : head));
          Comparison comparison =
              new Comparer(project.plan(), protocol, sampler).compare(builds.get(0), builds.get(1));
          if (record && comparison.worst() == Grade.FAILED) {
            terminal.tell(
                "specsweep: --record: a case failed, so no receipt is written; mend it first");
          } else if (record) {
            Path receipt = project.folder().resolve(Receipt.NAME);
            context
                .interrupt()
                .commit(() -> TextFiles.replace(receipt, Receipt.render(project, comparison)));
            terminal.tell("Wrote " + context.caller().show(receipt) + "; commit it.");
          }
          switch (form) {
            case JSON -> terminal.emit(Json.document(comparison.json()));
            case BENCHER ->
                terminal.emit(
                    Json.document(
                        PerfResult.bencher(
                            comparison.cases().stream()
                                .flatMap(one -> one.head().stream())
                                .toList())));
            case MARKDOWN ->
                terminal.emit(
                    "## Performance comparison\n\n"
                        + comparison.markdown()
                        + "\nTo repeat it:\n\n    "
                        + repeat()
                        + "\n\n"
                        + comparison.verdictLine()
                        + "\n");
            case TEXT -> PerfText.print(terminal, comparison, repeat());
          }
          return Exit.of(comparison.worst().colour() != Grade.Colour.RED);
        });
  }

  private void requireRecordable(PerfProject project, Protocol protocol) {
    if (smoke
        || slowdown != null
        || !options.cases.isEmpty()
        || protocol.samples() < project.plan().samples()) {
      throw new Fault(
          "--record: a receipt stands for a whole, real comparison; leave out --smoke, --case, --inject-slowdown and a lower --samples");
    }
    Receipt.requireCommitted(project);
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
