package dev.specsweep.sweep.project;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Limit;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.store.Header;
import dev.specsweep.sweep.config.CompareTable;
import dev.specsweep.sweep.config.Directive;
import dev.specsweep.sweep.config.Directives;
import dev.specsweep.sweep.config.ExpectSettings;
import dev.specsweep.sweep.config.SpecOverride;
import dev.specsweep.sweep.config.SpecPattern;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.format.Format;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;

/**
 * Makes a record's header from a config. Each setting that can change a verdict has a line, unless
 * it is at its default. So a release that adds a key changes no header. The spellings here are part
 * of the record's format.
 */
public final class Headers {
  private static final Pattern PLAIN =
      Pattern.compile("[\\w.{\\[](?:[\\w .,:{}\\[\\]-]{0,58}[\\w}\\]])?");

  private Headers() {}

  public static Header of(
      SweepConfig config, Format format, Optional<String> version, Redactor redactor) {
    List<Header.Entry> entries = new ArrayList<>();
    version.ifPresent(line -> entries.add(new Header.Entry(Header.REFERENCE, line)));
    entries.add(new Header.Entry(Header.LIMITS, config.limits().toString()));
    for (SpecOverride override : overridesWithALine(config)) {
      String match = override.match().stream().map(SpecPattern::source).collect(joining(" "));
      String shown = redactor.cause(match);
      entries.add(
          new Header.Entry(
              Header.OVERRIDE,
              shown
                  + settingsOf(override, config)
                  + (shown.equals(match) ? "" : " match=" + checksum(match))));
    }
    LeakRules leaks = new LeakRules(Map.of(), List.of(), config.file().gate().deny());
    settingsOf(config, format)
        .forEach(
            (key, value) ->
                entries.add(
                    new Header.Entry(
                        key,
                        PLAIN.matcher(value).matches() && leaks.find(key + ": " + value).isEmpty()
                            ? value
                            : checksum(value))));
    return new Header(RecordVersion.NEWEST, entries);
  }

  private static String checksum(String value) {
    return new Digest().add(value).hex().substring(0, 8);
  }

  private static SortedMap<String, String> settingsOf(SweepConfig config, Format format) {
    SortedMap<String, String> settings = new TreeMap<>(format.inHeader());
    Map<String, String> compare = CompareTable.spell(config.compare());
    Map<String, String> defaults = CompareTable.spell(CompareTable.defaultsOf(config.file()));
    if (config.format() instanceof ExpectSettings && config.compare().streamsAreGiven()) {
      defaults.remove("streams"); // To name both is stricter than the default.
    }
    compare.entrySet().removeAll(defaults.entrySet());
    compare.forEach((key, value) -> settings.put("compare." + key, value));
    config.split().ifPresent(split -> settings.putAll(split.settings()));
    config.suite().want().ifPresent(want -> settings.put("suite.want", want.toString()));
    config.suite().stdin().ifPresent(file -> settings.put("suite.stdin", file));
    if (!config.suite().shell().words().equals(SweepConfig.SHELL)) {
      settings.put("suite.shell", String.join(" ", config.suite().shell().words()));
    }
    if (!config.suite().substitutions().isEmpty()) {
      settings.put("suite.substitutions", Json.line(config.suite().substitutions()));
    }
    if (config.suite().cwd() != SweepConfig.Cwd.ROOT) {
      settings.put("suite.cwd", Spelling.of(config.suite().cwd()));
    }
    if (config.sandbox().network() != SweepConfig.Network.HOST) {
      settings.put("sandbox.network", Spelling.of(config.sandbox().network()));
    }
    if (!config.sandbox().isReadOnly()) {
      settings.put("sandbox.host", Spelling.of(SweepConfig.Host.WRITABLE));
    }
    if (!config.environment().pass().isEmpty()) {
      settings.put("env.pass", String.join(" ", config.environment().pass()));
    }
    addVariables("env.set.", config.environment().set(), settings);
    format
        .interpreters()
        .forEach(side -> addVariables(side.name() + ".env.", side.env(), settings));
    List<String> denied = config.file().gate().deny().stream().map(Object::toString).toList();
    if (!denied.isEmpty()) {
      settings.put("gate.record.deny", Json.line(denied));
    }
    return settings;
  }

  /**
   * A value may be a secret. Without the braces, the record gate would take its checksum for one.
   */
  private static void addVariables(
      String prefix, Map<String, String> variables, Map<String, String> settings) {
    variables.forEach(
        (name, value) ->
            settings.merge(
                prefix + name.replaceAll("\\W", "_"),
                "{" + checksum(name + "=" + value) + "}",
                String::concat));
  }

  /** The overrides that can change a verdict, in the order of their lines. */
  public static List<SpecOverride> overridesWithALine(SweepConfig config) {
    return config.overrides().stream()
        .filter(it -> it.inHeader() && !settingsOf(it, config).isEmpty())
        .toList();
  }

  private static String settingsOf(SpecOverride override, SweepConfig config) {
    Directives says = config.capped(override.says());
    StringBuilder line = new StringBuilder();
    BiConsumer<String, Object> add =
        (key, value) -> line.append(' ').append(key).append('=').append(value);
    for (Limit limit : Limit.values()) {
      if (override.table().has(limit.key())) {
        add.accept(
            limit.key(), says.get(Directive.LIMITS).map(own -> own.get(limit)).orElse("stated"));
      }
    }
    if (override.rule().isPresent()) {
      return line + " rule=" + checksum(override.rule().get());
    }
    says.get(Directive.WANT).ifPresent(want -> add.accept("want", want));
    says.get(Directive.ARGS).ifPresent(args -> add.accept("args", checksum(Json.line(args))));
    says.get(Directive.ENV)
        .filter(env -> !env.isEmpty())
        .ifPresent(env -> add.accept("env", checksum(Json.line(env))));
    says.get(Directive.COMPARE)
        .ifPresent(
            table -> {
              Map<String, String> values =
                  CompareTable.spell(table.change().apply(CompareRules.DEFAULT));
              values.keySet().retainAll(table.keys());
              add.accept("compare", checksum(Json.line(values)));
            });
    return line.toString();
  }
}
