package dev.specsweep.sweep.command;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Limit;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.sweep.config.ChangedKeys;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.project.Headers;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Says how a sweep's header differs from a record's. It names keys, as a value may be a secret. */
final class HeaderChange {
  private static final String LINE = "\n  ";

  private HeaderChange() {}

  /** The lines that end a message. */
  static String describe(ConfigFile config, RecordFolder folder, Header recorded, Header now) {
    List<String> bounds =
        Stream.of(Limit.values())
            .filter(limit -> !bound(recorded, limit).equals(bound(now, limit)))
            .map(limit -> "limits." + limit.key())
            .toList();
    return recorded.contrast("record", now, "now")
        + listed("these bounds changed", bounds).orElse("")
        + (recorded.values(Header.RULES).equals(now.values(Header.RULES))
            ? ""
            : PastConfig.giving(recorded, config)
                .or(() -> PastConfig.beside(folder, config))
                .flatMap(past -> PastConfig.unlessFault(() -> rules(past, config)))
                .orElse(
                    LINE + "git has no earlier config that shows which setting changed the rules"));
  }

  private static Optional<String> listed(String title, List<String> keys) {
    return keys.isEmpty()
        ? Optional.empty()
        : Optional.of(LINE + title + ": " + String.join(", ", keys));
  }

  private static List<String> bound(Header header, Limit limit) {
    return header.values(Header.LIMITS).stream()
        .flatMap(line -> Stream.of(line.split(" ", -1)))
        .filter(word -> word.startsWith(limit.key() + "="))
        .toList();
  }

  private static Optional<String> rules(PastConfig past, ConfigFile now) {
    return listed(
        "these settings changed since commit " + past.commit(),
        ChangedKeys.between(past.file(), now, Headers.RULE_KEYS.asMatchPredicate()).stream()
            .map(Escapes::escape)
            .toList());
  }
}
