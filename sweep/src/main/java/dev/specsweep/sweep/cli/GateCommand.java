package dev.specsweep.sweep.cli;

import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.docs.Scope;
import dev.specsweep.gates.perf.receipt.Receipt;
import dev.specsweep.gates.selftest.SelfTest;
import dev.specsweep.limits.Fault;
import dev.specsweep.sweep.command.gate.GateInputs;
import dev.specsweep.sweep.command.gate.Gates;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.PerfTables;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Annotations;
import dev.specsweep.sweep.report.GateText;
import dev.specsweep.sweep.report.Terminal;
import dev.specsweep.sweep.report.json.GateJson;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep gate --format github",
    description =
        "Refuse doubled sections in documents, a record that leaks, or a stale performance receipt.",
    customSynopsis = {
      "specsweep gate [docs | record] [FILE...] [OPTION...]",
      "       specsweep gate receipt --base REV"
    })
final class GateCommand implements Action {

  @Mixin SubjectOptions subjects;
  @Mixin CiFormatOption format;

  @Option(
      names = "--scope",
      paramLabel = "SCOPE",
      description = "document, or siblings to compare titles only under one parent.")
  @Nullable String scope;

  @Option(
      names = "--base",
      paramLabel = "REV",
      description = "For receipt: the revision that the change will be merged into.")
  @Nullable String base;

  @Option(
      names = "--selftest",
      description = "Poison copies of the inputs, and show that each gate fires.")
  boolean selftest;

  @Parameters(
      index = "0",
      arity = "0..1",
      paramLabel = "GATE",
      description = "docs, record or receipt. Default: the first two.")
  @Nullable String gate;

  @Parameters(
      index = "1..*",
      paramLabel = "FILE",
      description = "Default: the Markdown files that git tracks; the record's folder.")
  List<String> files = new ArrayList<>();

  @Override
  public int run(Context context, Terminal terminal) {
    CiFormatOption.Form form = format.choose();
    Set<Gates.Gate> gates =
        gate == null
            ? Set.of(Gates.Gate.DOCS, Gates.Gate.RECORD)
            : Set.of(Flags.choice("gate", gate, Gates.Gate.class));
    if (gates.contains(Gates.Gate.RECEIPT) || base != null) {
      return report(List.of(receipt(gates, context)), form, context, terminal);
    }
    Optional<Scope> chosenScope =
        Optional.ofNullable(scope).map(name -> Flags.choice("--scope", name, Scope.class));
    Gates chosen =
        Gates.of(
            gates, new GateInputs(context.caller(), configs(gates, context)), files, chosenScope);
    return selftest
        ? reportTrials(chosen.selftest(), form, terminal)
        : report(chosen.check(), form, context, terminal);
  }

  /**
   * Alone, {@code gate docs} checks the current folder, and a config further up would widen that.
   */
  private List<ConfigFile> configs(Set<Gates.Gate> gates, Context context) {
    return !gates.contains(Gates.Gate.RECORD)
            && subjects.config.name == null
            && Files.notExists(context.caller().resolve(ConfigFile.NAME))
        ? List.of()
        : subjects.filesIfAny(context);
  }

  private GateResult receipt(Set<Gates.Gate> gates, Context context) {
    if (base == null || !gates.contains(Gates.Gate.RECEIPT) || selftest || !files.isEmpty()) {
      throw new Fault(
          "the receipt's gate takes a base and nothing else; run `specsweep gate receipt --base REV`");
    }
    Receipt.Standing standing =
        Receipt.check(
            PerfTables.project(subjects.config.file(context.caller()), context.caller()), base);
    standing.warning().ifPresent(context.warn());
    return standing.result();
  }

  private static int report(
      List<GateResult> results, CiFormatOption.Form form, Context context, Terminal terminal) {
    boolean passed = results.stream().allMatch(GateResult::passed);
    if (form == CiFormatOption.Form.GITHUB) {
      Annotations annotations = new Annotations(terminal, context.caller());
      results.forEach(
          result ->
              result
                  .violations()
                  .forEach(
                      found ->
                          annotations.print(
                              "error",
                              found.file().path(),
                              found.line(),
                              "gate " + result.gate(),
                              found.message())));
      annotations.summarise(passed ? "gate passed" : "gate refused");
    }
    if (form == CiFormatOption.Form.JSON) {
      terminal.json(new GateJson.Gated(passed, results.stream().map(GateJson.Gate::of).toList()));
    } else {
      results.forEach(result -> GateText.print(terminal, result));
    }
    return Exit.of(passed);
  }

  private static int reportTrials(
      List<SelfTest.Trial> trials, CiFormatOption.Form form, Terminal terminal) {
    boolean passed = trials.stream().allMatch(SelfTest.Trial::fired);
    if (form == CiFormatOption.Form.JSON) {
      terminal.json(new GateJson.Selftested(passed, trials));
    } else {
      trials.forEach(trial -> GateText.print(terminal, trial));
      terminal.say(
          passed
              ? "Each gate fires."
              : "A gate missed its poison; check that gate.record.allow is not too wide.");
    }
    return Exit.of(passed);
  }
}
