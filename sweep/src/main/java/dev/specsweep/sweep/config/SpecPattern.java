package dev.specsweep.sweep.config;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.text.Glob;
import java.util.Optional;
import java.util.function.Predicate;

/**
 * One text of an override's {@code match}. It is an id as the record spells it, if a spec has that
 * id, and else a glob.
 *
 * @param problem why it is no glob, if it is none
 */
public record SpecPattern(String source, Optional<SpecId> id, Optional<Glob> glob, String problem) {
  public static SpecPattern parse(String source) {
    try {
      return new SpecPattern(source, idIn(source), Optional.of(Glob.parse(source)), "");
    } catch (IllegalArgumentException e) {
      SpecId id = idIn(source).filter(it -> !it.file().matches("|/.*")).orElseThrow(() -> e);
      return new SpecPattern(
          source, Optional.of(id), Optional.empty(), String.valueOf(e.getMessage()));
    }
  }

  /** The pattern that a text is, if it is one. */
  public static Optional<SpecPattern> tryParse(String source) {
    try {
      return Optional.of(parse(source));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  private static Optional<SpecId> idIn(String source) {
    try {
      return Optional.of(SpecId.parse(source, RecordVersion.NEWEST));
    } catch (IllegalArgumentException e) {
      return Optional.empty();
    }
  }

  /**
   * Whether it names a spec, or the spec's file.
   *
   * @param exists which ids the suite has
   */
  public boolean matches(SpecId spec, Predicate<SpecId> exists) {
    return (id.isPresent() && (id.get().equals(spec) || id.get().equals(spec.wholeFile())))
        || (glob.isPresent() && glob.get().matches(spec) && id.filter(exists).isEmpty());
  }

  /** Whether it may name cases of a file. */
  public boolean namesCasesOf(String file) {
    return id.filter(it -> it.isCase() && it.file().equals(file)).isPresent()
        || glob.filter(it -> it.namesCasesOf(file)).isPresent();
  }

  @Override
  public String toString() {
    return source;
  }
}
