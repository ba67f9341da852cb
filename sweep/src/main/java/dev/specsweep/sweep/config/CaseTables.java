package dev.specsweep.sweep.config;

import dev.specsweep.classifier.cases.CaseProtocol;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.UserPattern;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Reads the tables that give a file cases. */
final class CaseTables {
  private CaseTables() {}

  static Optional<CaseProtocol> protocol(Table root) {
    if (!root.has("cases")) {
      return Optional.empty();
    }
    Table table = root.table("cases").only("protocol", "pattern", "pass", "skip", "stream");
    if (root.has("split")) {
      throw root.bad(
          "cases",
          "a file's cases are either reported by one run or split apart; remove [cases] or [split]");
    }
    if (root.table("suite")
        .string("format")
        .filter(format -> !format.equals("differential"))
        .isPresent()) {
      throw root.bad("cases", "cases that a run reports judge themselves; remove suite.format");
    }
    Channel stream = table.parsed("stream", Channel::standard).orElse(Channel.STDOUT);
    if (table.parsed("protocol", name -> Spelling.choose(name, List.of("tap"))).isPresent()) {
      Stream.of("pattern", "pass", "skip")
          .filter(table::has)
          .forEach(
              key -> {
                throw table.bad(key, "it has no effect beside protocol; remove one of the two");
              });
      return Optional.of(new CaseProtocol.Tap(stream));
    }
    UserPattern pattern =
        table
            .parsed("pattern", UserPattern::compile)
            .orElseThrow(() -> table.missing("protocol", "\"tap\", or a pattern,"));
    for (String group : List.of("result", "name")) {
      if (pattern.indexOf(group) < 0) {
        throw table.bad(
            "pattern",
            "it lacks the group \"" + group + "\"; write that part as (?P<" + group + ">...)");
      }
    }
    SortedSet<String> pass = new TreeSet<>(table.list("pass", word -> word).orElse(List.of("ok")));
    SortedSet<String> skip = new TreeSet<>(table.list("skip", word -> word).orElse(List.of()));
    if (pass.isEmpty() || !Collections.disjoint(pass, skip)) {
      throw table.bad(
          "pass", "it is empty, or shares a result with skip; list the results that mean success");
    }
    return Optional.of(new CaseProtocol.ByPattern(stream, pattern, pass, skip));
  }

  static Optional<SplitSettings> split(ConfigFile file) {
    Table root = file.root();
    if (!root.has("split")) {
      return Optional.empty();
    }
    Table table = root.table("split").only("at", "command", "inputs");
    Optional<UserPattern> at = table.parsed("at", UserPattern::compile);
    if (at.isPresent() && (table.has("command") || table.has("inputs"))) {
      throw table.bad("at", "it stands beside command or inputs; keep either at or command");
    }
    return Optional.of(
        at.<SplitSettings>map(SplitSettings.At::new)
            .orElseGet(
                () ->
                    new SplitSettings.ByCommand(
                        table
                            .command("command")
                            .orElseThrow(() -> table.missing("at", "'^#### (.*)', or a command,")),
                        table.list("inputs", file::resolve).orElse(List.of()))));
  }
}
