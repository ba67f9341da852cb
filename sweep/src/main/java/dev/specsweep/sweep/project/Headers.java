package dev.specsweep.sweep.project;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.Want;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.match.Leeway;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.store.Header;
import dev.specsweep.sweep.config.GateConfig;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SpecPattern;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.Format;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/** Makes a record's header from a config. */
public final class Headers {
  /** The config's keys that go into the digest, by which a message explains another digest. */
  public static final Pattern RULE_KEYS =
      Pattern.compile(
          "(compare|env|cases|split|expect|test262)\\..+"
              + "|suite\\.(cwd|stdin|want|format)|sandbox\\.(network|host)|gate\\.record\\.deny"
              + "|(subject|subjects\\..+|reference)\\.(host|env\\..+)"
              + "|override\\.(want|args|(env|compare)\\..+)");

  private Headers() {}

  public static Header of(
      SweepConfig config, Format format, Optional<String> version, Redactor redactor) {

    List<Header.Entry> entries = new ArrayList<>();
    version.ifPresent(line -> entries.add(new Header.Entry("reference", line)));
    entries.add(new Header.Entry(Header.LIMITS, config.limits().toString()));
    for (SweepConfig.Overriding override : config.overridesInHeader()) {
      if (!override.limits().isEmpty()) {
        StringBuilder line =
            new StringBuilder(
                redactor.cause(
                    override.match().stream().map(SpecPattern::source).collect(joining(" "))));
        override
            .limits()
            .forEach(
                (limit, value) -> line.append(' ').append(limit.key()).append('=').append(value));
        entries.add(new Header.Entry(Header.OVERRIDE, line.toString()));
      }
    }
    entries.add(new Header.Entry(Header.RULES, digest(config, format)));
    return new Header(RecordVersion.NEWEST, entries);
  }

  /** The value of the {@code rules} line. */
  public static String digest(SweepConfig config, Format format) {
    Digest digest = new Digest();
    rules(config, format).forEach(digest::add);
    format.rules().forEach(digest::add);
    return digest.hex().substring(0, 8);
  }

  /**
   * The settings that differ from their defaults. Leaving the defaults out keeps a header the same
   * when a release adds a key; the spellings here are part of the record's format.
   */
  private static List<String> rules(SweepConfig config, Format format) {
    List<String> rules = new ArrayList<>();
    CompareRules compare = config.compare();
    if (!compare.streams().equals(CompareRules.DEFAULT.streams())) {
      rules.add(
          "streams="
              + compare.streams().stream().sorted().map(Channel::label).collect(joining(",")));
    }
    if (compare.exit() != CompareRules.DEFAULT.exit()) {
      rules.add("exit=" + Spelling.of(compare.exit()));
    }
    compare.finished().ifPresent(pattern -> rules.add("finished=" + pattern));
    compare.aborted().ifPresent(pattern -> rules.add("aborted=" + pattern));
    compare.empty().ifPresent(pattern -> rules.add("empty=" + pattern));
    for (CompareRules.Mask mask : compare.masks()) {
      rules.addAll(List.of("mask=" + mask.pattern(), "with=" + mask.with()));
      mask.stream().ifPresent(stream -> rules.add("stream=" + stream.label()));
    }
    if (!compare.reports()) {
      rules.add("reports=false");
    }
    compare.skipped().ifPresent(pattern -> rules.add("skipped=" + pattern));
    if (compare.form() != CompareRules.DEFAULT.form()) {
      rules.add("as=" + Spelling.of(compare.form()));
    }
    if (!compare.leeway().equals(Leeway.NONE)) {
      Leeway leeway = compare.leeway();
      rules.add(
          "leeway="
              + Json.line(
                  List.of(
                      leeway.trim(),
                      leeway.numbers().map(BigDecimal::toPlainString).orElse(""),
                      Spelling.of(leeway.order()))));
    }
    compare.judge().ifPresent(judge -> rules.add("judge=" + Json.line(judge.words())));
    config.split().ifPresent(split -> rules.add(split.rule()));
    config.suite().want().ifPresent(want -> rules.add("want=" + want));
    config.overridesInHeader().forEach(override -> rules.addAll(rulesOf(override)));
    config.environment().pass().forEach(name -> rules.add("pass=" + name));
    config.environment().set().forEach((name, value) -> rules.add("set=" + name + "=" + value));
    for (Interpreter interpreter : format.interpreters()) {
      interpreter
          .env()
          .forEach((name, value) -> rules.add(interpreter.name() + "=" + name + "=" + value));
    }
    if (config.suite().cwd() != SweepConfig.Cwd.ROOT) {
      rules.add("cwd=" + Spelling.of(config.suite().cwd()));
    }
    config.suite().stdin().ifPresent(file -> rules.add("stdin=" + file));
    if (config.sandbox().network() != SweepConfig.Network.HOST) {
      rules.add("network=" + Spelling.of(config.sandbox().network()));
    }
    // Released records have this where the config spelt it out, though it is the default now.
    if (config.sandbox().host().equals(Optional.of(SweepConfig.Host.READ_ONLY))) {
      rules.add("host=read-only");
    }
    GateConfig gate = config.file().gate();
    gate.deny().forEach(pattern -> rules.add("deny=" + pattern));
    return rules;
  }

  /** What one override adds to the digest. */
  public static List<String> rulesOf(SweepConfig.Overriding override) {
    List<String> rules = new ArrayList<>();
    override
        .compare()
        .ifPresent(
            table ->
                rules.add(
                    "compare="
                        + Json.line(override.match().stream().map(SpecPattern::source).toList())
                        + table.spelling()));
    if (override.want().isPresent() || override.args().isPresent() || !override.env().isEmpty()) {
      rules.add(
          "override="
              + Json.line(
                  List.of(
                      override.match().stream().map(SpecPattern::source).toList(),
                      override.want().map(Want::toString).orElse(""),
                      override.args().orElse(List.of()),
                      override.env())));
    }
    return rules;
  }
}
