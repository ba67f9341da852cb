package dev.specsweep.sweep.config;

import static java.util.Objects.requireNonNull;

import dev.specsweep.gates.Input;
import dev.specsweep.gates.perf.assess.Evidence;
import dev.specsweep.gates.perf.stats.Figures;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.text.Resources;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;

/** Reads the evidence for {@code perf assess}. An empty value is one that was not given. */
public final class EvidenceFile {
  private EvidenceFile() {}

  public static String template() {
    return Resources.text(EvidenceFile.class, "evidence.toml");
  }

  public static Evidence read(Input file) {
    Table root =
        TomlFile.parse(file.read(TomlFile.LARGEST), file.name())
            .only(
                "title",
                "scope",
                "fixture-digest",
                "hypothesis",
                "rollback",
                "rules",
                "comparison",
                "baseline",
                "candidate",
                "profile",
                "approval");
    Table rules = root.table("rules").only("success", "noise", "memory");
    Table profile = root.table("profile").only("file", "digest", "summary");
    Table comparison = root.table("comparison").only("file", "case");
    Table baseline =
        root.table("baseline")
            .only(
                "revision",
                "protocol",
                "samples",
                "peak-memory",
                "answer",
                "batches",
                "batch-medians");
    Table candidate =
        root.table("candidate").only("revision", "protocol", "samples", "peak-memory", "answer");
    Function<String, Input> beside =
        name -> new Input(OsText.resolve(requireNonNull(file.path().getParent()), name), name);
    BiFunction<Table, String, Evidence.Trial> trial =
        (table, side) -> {
          if (text(comparison, "file").isEmpty()) {
            return trial(table);
          }
          if (!trial(table).equals(trial(root.table("none")))) {
            throw comparison.bad(
                "file",
                "it gives both sides, so [baseline] may hold only batches, and [candidate] nothing; remove one or the other");
          }
          String name =
              text(comparison, "case").orElseThrow(() -> comparison.missing("case", "\"NAME\""));
          return Evidence.Trial.inComparison(
              beside.apply(text(comparison, "file").orElseThrow()), name, side);
        };
    return new Evidence(
        text(root, "title"),
        text(root, "scope"),
        text(root, "fixture-digest"),
        text(root, "hypothesis"),
        text(root, "rollback"),
        new Evidence.Rules(
            value(rules, "success", Figures::parseShare),
            value(rules, "noise", Figures::parseShare),
            value(rules, "memory", EvidenceFile::ceiling)),
        trial.apply(baseline, "base"),
        trial.apply(candidate, "head"),
        baseline.numberLists("batches"),
        baseline.numbers("batch-medians"),
        new Evidence.ProfileFile(
            text(profile, "file").map(beside), text(profile, "digest"), text(profile, "summary")),
        root.tables("approval").stream().map(EvidenceFile::approval).toList());
  }

  private static ByteSize ceiling(String text) {
    return text.strip().matches("0\\s*\\p{Alpha}*") ? ByteSize.ZERO : size(text);
  }

  private static ByteSize size(String text) {
    if (text.strip().matches("[\\d.]+")) {
      throw new IllegalArgumentException(text + " has no unit; write it like \"74 MB\"");
    }
    return ByteSize.parse(text);
  }

  private static Evidence.Trial trial(Table side) {
    return new Evidence.Trial(
        text(side, "revision"),
        text(side, "protocol"),
        side.numbers("samples"),
        value(side, "peak-memory", EvidenceFile::size),
        text(side, "answer"));
  }

  private static Evidence.Approval approval(Table approval) {
    approval.only("for", "role", "given");
    return new Evidence.Approval(
        text(approval, "for").orElseThrow(() -> approval.missing("for", "\"memory\"")),
        text(approval, "role").orElseThrow(() -> approval.missing("role", "\"maintainer\"")),
        approval.bool("given").orElse(false));
  }

  private static Optional<String> text(Table table, String key) {
    return value(table, key, text -> text);
  }

  private static <T> Optional<T> value(Table table, String key, Function<String, T> parser) {
    return table
        .parsed(key, text -> text.isBlank() ? Optional.<T>empty() : Optional.of(parser.apply(text)))
        .flatMap(value -> value);
  }
}
