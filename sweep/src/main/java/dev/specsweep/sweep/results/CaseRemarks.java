package dev.specsweep.sweep.results;

import dev.specsweep.classifier.cases.CaseTable;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;

/** Gathers what runs reported and no row shows, to warn of it in the record's order. */
final class CaseRemarks {
  private final SortedMap<SpecId, CaseTable.Remarks> byFile = new TreeMap<>();

  void note(Result result) {
    if (!result.remarks().equals(CaseTable.Remarks.NONE)) {
      byFile.put(result.spec(), result.remarks());
    }
  }

  List<String> warnings() {
    List<String> glued = new ArrayList<>();
    List<String> todos = new ArrayList<>();
    byFile.forEach(
        (file, remarks) -> {
          remarks.glued().forEach(line -> glued.add(file + ": " + Escapes.printable(line)));
          remarks.passedTodos().forEach(name -> todos.add(file.withCase(name).toString()));
        });
    List<String> warnings = new ArrayList<>();
    Words.listed(
            "These lines seem to hold a result after other output, and have no row. End that output with a newline, or see \"Results after other output\" in docs/cases.md",
            glued)
        .ifPresent(warnings::add);
    Words.listed("These cases pass, and are a SKIP until you remove their TODO", todos)
        .ifPresent(warnings::add);
    return warnings;
  }
}
