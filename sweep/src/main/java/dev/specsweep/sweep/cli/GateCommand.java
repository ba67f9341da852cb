package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.SelfTest;
import dev.specsweep.gates.docs.DocsGate;
import dev.specsweep.gates.docs.Scope;
import dev.specsweep.gates.leaks.RecordGate;
import dev.specsweep.gates.perf.receipt.Receipt;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.report.Json;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.config.PerfTables;
import dev.specsweep.sweep.engine.Context;
import dev.specsweep.sweep.engine.GateInputs;
import dev.specsweep.sweep.view.Annotations;
import dev.specsweep.sweep.view.GateText;
import dev.specsweep.sweep.view.Terminal;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    description =
        "Refuse doubled sections in documents, a record that leaks, or a stale performance receipt.",
    customSynopsis = {
      "specsweep gate [docs | record] [FILE...] [OPTION...]",
      "       specsweep gate receipt --base REV"
    })
final class GateCommand implements Action {
  private enum Gate {
    DOCS,
    RECORD,
    RECEIPT
  }

  @Mixin ConfigOption config;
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
    CiFormatOption.Form form = format.choose(terminal);
    Set<Gate> gates =
        gate == null
            ? Set.of(Gate.DOCS, Gate.RECORD)
            : Set.of(Flags.choice("gate", gate, Gate.class));
    if (gates.contains(Gate.RECEIPT) || base != null) {
      return report(List.of(receipt(gates, context)), form, context, terminal);
    }
    Optional<Scope> chosenScope =
        Optional.ofNullable(scope).map(name -> Flags.choice("--scope", name, Scope.class));
    GateInputs inputs = new GateInputs(context.caller(), config.fileIfAny(context.caller()));
    List<DocsGate.Document> documents =
        gates.contains(Gate.DOCS) ? inputs.documents(files, chosenScope) : List.of();
    List<Input> recordFiles = gates.contains(Gate.RECORD) ? inputs.recordFiles(files) : List.of();
    if (selftest) {
      return selftest(documents, recordFiles, inputs.rules(), form, terminal);
    }
    List<GateResult> results = new ArrayList<>();
    if (!documents.isEmpty()) {
      results.add(DocsGate.check(documents));
    }
    if (!recordFiles.isEmpty()) {
      RecordGate recordGate = new RecordGate(inputs.rules());
      results.add(
          files.isEmpty() ? recordGate.checkFolder(recordFiles) : recordGate.check(recordFiles));
    }
    return report(results, form, context, terminal);
  }

  private GateResult receipt(Set<Gate> gates, Context context) {
    if (base == null || !gates.contains(Gate.RECEIPT) || selftest || !files.isEmpty()) {
      throw new Fault(
          "the receipt's gate takes a base and nothing else; run `specsweep gate receipt --base REV`");
    }
    Receipt.Standing standing =
        Receipt.check(PerfTables.project(config.file(context.caller()), context.caller()), base);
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
    }
    if (form == CiFormatOption.Form.JSON) {
      terminal.emit(
          Json.document(
              Json.object("ok", passed, "gates", results.stream().map(GateText::json).toList())));
    } else {
      results.forEach(result -> GateText.print(terminal, result));
    }
    return Exit.of(passed);
  }

  private static int selftest(
      List<DocsGate.Document> documents,
      List<Input> recordFiles,
      LeakRules rules,
      CiFormatOption.Form form,
      Terminal terminal) {
    List<SelfTest.Trial> trials = new ArrayList<>();
    try (SelfTest test = new SelfTest()) {
      documents.stream().findFirst().ifPresent(document -> trials.add(test.docs(document)));
      recordFiles.stream()
          .max(Comparator.comparing(file -> file.fileName().equals(RecordFolder.VERDICTS)))
          .ifPresent(file -> trials.addAll(test.record(file, rules)));
    }
    boolean passed = trials.stream().allMatch(SelfTest.Trial::fired);
    if (form == CiFormatOption.Form.JSON) {
      terminal.emit(
          Json.document(
              Json.object("ok", passed, "trials", trials.stream().map(GateText::json).toList())));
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
