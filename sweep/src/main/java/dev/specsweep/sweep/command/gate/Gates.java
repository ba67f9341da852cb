package dev.specsweep.sweep.command.gate;

import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.gates.GateResult;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.docs.DocsGate;
import dev.specsweep.gates.docs.Scope;
import dev.specsweep.gates.leaks.RecordGate;
import dev.specsweep.gates.selftest.SelfTest;
import dev.specsweep.record.store.RecordFolder;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * {@code gate}: the gates on documents and on the record.
 *
 * @param needsStatus whether each record must have its status page beside it
 */
public record Gates(
    List<DocsGate.Document> documents,
    List<Input> recordFiles,
    LeakRules rules,
    boolean needsStatus) {
  /** The gates that can be named. */
  public enum Gate {
    DOCS,
    RECORD,
    RECEIPT
  }

  /** Finds the inputs of some gates: the named files, or else the project's own. */
  public static Gates of(
      Set<Gate> gates, GateInputs inputs, List<String> files, Optional<Scope> scope) {
    return new Gates(
        gates.contains(Gate.DOCS) ? inputs.documents(files, scope) : List.of(),
        gates.contains(Gate.RECORD) ? inputs.recordFiles(files) : List.of(),
        inputs.rules(),
        files.isEmpty()
            && inputs.subjects().stream().allMatch(subject -> subject.record().hasStatus()));
  }

  public List<GateResult> check() {
    List<GateResult> results = new ArrayList<>();
    if (!documents.isEmpty()) {
      results.add(DocsGate.check(documents));
    }
    if (!recordFiles.isEmpty()) {
      RecordGate gate = new RecordGate(rules);
      results.add(needsStatus ? gate.checkFolder(recordFiles) : gate.check(recordFiles));
    }
    return results;
  }

  /** Poisons a copy of one document, and of the record if it is among the files. */
  public List<SelfTest.Trial> selftest() {
    List<SelfTest.Trial> trials = new ArrayList<>();
    try (SelfTest test = new SelfTest()) {
      documents.stream().findFirst().ifPresent(document -> trials.add(test.docs(document)));
      recordFiles.stream()
          .max(Comparator.comparing(file -> file.fileName().equals(RecordFolder.VERDICTS)))
          .ifPresent(file -> trials.addAll(test.record(file, rules)));
    }
    return trials;
  }
}
