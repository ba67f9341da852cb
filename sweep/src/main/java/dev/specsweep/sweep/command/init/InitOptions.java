package dev.specsweep.sweep.command.init;

import dev.specsweep.sweep.config.Placeholders;
import java.util.List;
import java.util.Optional;

/** What {@code init} was told. Paths are as typed, from the caller's folder. */
public record InitOptions(
    Preset preset,
    String suite,
    String subject,
    Optional<String> reference,
    List<String> include,
    Optional<String> mspec,
    Optional<String> host,
    Optional<String> referenceHost,
    Optional<String> compile,
    Optional<String> referenceCompile) {
  /** What a compile step makes, unless it says otherwise. */
  public static final String PRODUCT = Placeholders.TMP + "/a.out";
}
