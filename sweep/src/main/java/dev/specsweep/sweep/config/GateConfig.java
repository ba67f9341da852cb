package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.UserPattern;
import dev.specsweep.gates.docs.Scope;
import dev.specsweep.sweep.text.Glob;
import java.util.List;
import java.util.Optional;

/** The {@code [gate]} table. Its globs are relative to the config's folder. */
public record GateConfig(
    List<Glob> exclude,
    List<Glob> siblings,
    List<Glob> document,
    List<UserPattern> allow,
    List<UserPattern> deny) {
  public static final GateConfig NONE =
      new GateConfig(List.of(), List.of(), List.of(), List.of(), List.of());

  static GateConfig read(Table gate) {
    gate.only("docs", "record");
    Table docs = gate.table("docs").only("exclude", "siblings", "document");
    Table record = gate.table("record").only("allow", "deny");
    return new GateConfig(
        docs.list("exclude", Glob::parse).orElse(List.of()),
        docs.list("siblings", Glob::parse).orElse(List.of()),
        docs.list("document", Glob::parse).orElse(List.of()),
        record.list("allow", UserPattern::compile).orElse(List.of()),
        record.list("deny", UserPattern::compile).orElse(List.of()));
  }

  /** The scope that the config gives a document, if it gives one. */
  public Optional<Scope> scopeOf(String path) {
    if (Glob.anyMatches(document, path)) {
      return Optional.of(Scope.DOCUMENT);
    }
    return Glob.anyMatches(siblings, path) ? Optional.of(Scope.SIBLINGS) : Optional.empty();
  }
}
