package dev.specsweep.sweep.config;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.RequiredEnding;
import dev.specsweep.classifier.cause.Cause;
import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Limit;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.text.Glob;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;

/** Reads the tables that a sweep needs. */
public final class SweepTables {
  static final List<String> LIMITS = Arrays.stream(Limit.values()).map(Limit::key).toList();

  private SweepTables() {}

  public static SweepConfig read(ConfigFile file) {
    Table root = file.root();

    Interpreter subject = subject(file);
    SweepConfig.Suite suite = suite(file, root.table("suite"), subject);
    Optional<Interpreter> reference =
        root.has("reference")
            ? Optional.of(
                interpreter(
                    file,
                    Interpreter.REFERENCE,
                    root.table("reference")
                        .only("command", "steps", "batch", "env", "version", "inputs", "title")))
            : Optional.empty();
    if (subject
        .batch()
        .map(CommandWords::program)
        .filter(
            program ->
                !program.equals(subject.last().command().program())
                    && reference
                        .filter(other -> other.last().command().program().equals(program))
                        .isPresent())
        .isPresent()) {
      throw file.subjectTable()
          .bad(
              "batch",
              "it starts the reference's program, so it would hide the subject's bugs; name the subject's");
    }
    return new SweepConfig(
        file,
        suite,
        format(file),
        subject,
        reference,
        bounds(root),
        environment(file),
        compare(file),
        sandbox(file, root.table("sandbox")),
        OverrideTables.read(file),
        CaseTables.protocol(root),
        CaseTables.split(file),
        false);
  }

  static Interpreter subject(ConfigFile file) {
    return interpreter(
        file,
        Interpreter.SUBJECT,
        file.subjectTable()
            .only("command", "steps", "batch", "env", "build", "sources", "host", "title"));
  }

  private static FormatSettings format(ConfigFile file) {
    Table root = file.root();
    List<String> names = List.of("differential", ExpectSettings.NAME, Test262Settings.NAME);
    String name =
        root.table("suite")
            .parsed("format", text -> Spelling.choose(text, names))
            .orElse(names.get(0));
    for (String table : names) {
      if (root.has(table) && !table.equals(name)) {
        throw root.bad(
            table,
            "this table has no effect; add format = \"" + table + "\" under [suite], or remove it");
      }
    }
    if (file.subjectTable().has("host") && !name.equals(Test262Settings.NAME)) {
      throw file.subjectTable()
          .bad("host", "it has no effect; add format = \"test262\" under [suite], or remove it");
    }
    return switch (name) {
      case ExpectSettings.NAME -> ExpectSettings.read(root, subject(file));
      case Test262Settings.NAME -> Test262Settings.read(root.table(name), file.subjectTable());
      default -> new FormatSettings.Differential();
    };
  }

  static Bounds bounds(Table root) {
    Bounds bounds = Bounds.DEFAULT;
    for (Map.Entry<Limit, String> limit : limits(root.table("limits").only(LIMITS)).entrySet()) {
      bounds = limit.getKey().set(bounds, limit.getValue());
    }
    return bounds;
  }

  private static SweepConfig.Suite suite(ConfigFile file, Table suite, Interpreter subject) {
    suite.only(
        "root",
        "include",
        "exclude",
        "overlay",
        "setup",
        "cwd",
        "stdin",
        "format",
        "want",
        "title",
        "shell",
        "substitutions");
    Table given = suite.table("substitutions");
    SortedMap<String, String> substitutions = new TreeMap<>();
    given.keys().forEach(name -> substitutions.put(name, given.string(name).orElseThrow()));
    if (given.has("")) {
      throw given.bad("", "an empty text is everywhere; write it like \"%s\" = \"{spec}\"");
    }
    return new SweepConfig.Suite(
        file.existingFolder(suite, "root").orElseThrow(() -> suite.missing("root", "\"specs\"")),
        suite
            .list("include", Glob::parse)
            .orElseThrow(() -> suite.missing("include", "[\"**/*.sh\"]")),
        suite.list("exclude", Glob::parse).orElse(List.of()),
        file.existingFolder(suite, "overlay"),
        suite.command("setup"),
        suite.choice("cwd", SweepConfig.Cwd.class).orElse(SweepConfig.Cwd.ROOT),
        suite.string("stdin"),
        suite.parsed("want", text -> want(text, subject)),
        suite.command("shell").orElse(new CommandWords(SweepConfig.SHELL, suite.place("shell"))),
        substitutions);
  }

  static Interpreter interpreter(ConfigFile file, String name, Table side) {
    return new Interpreter(
        name,
        steps(file, side),
        batch(file, side),
        variables(side.table("env")),
        side.command("version"),
        side.list("inputs", file::resolve).orElse(List.of()),
        side.command("build"),
        side.list("sources", glob -> SourceGlob.parse(glob, file)).orElse(List.of()),
        false);
  }

  private static Optional<CommandWords> batch(ConfigFile file, Table side) {
    Optional<CommandWords> batch = side.command("batch");
    if (batch.isPresent()
        && (side.has("steps")
            || file.root()
                .table("suite")
                .string("format")
                .equals(Optional.of(Test262Settings.NAME)))) {
      throw side.bad("batch", "neither steps nor test262's hosts take one; remove this key");
    }
    if (batch
        .filter(
            it ->
                !it.words().contains(Placeholders.SPECS)
                    || !it.words().toString().contains(Placeholders.MARK))
        .isPresent()) {
      throw side.bad(
          "batch",
          "it lacks the specs, or the mark to print after each; add the words \"{mark}\" and \"{specs}\"");
    }
    return batch;
  }

  private static List<Interpreter.Step> steps(ConfigFile file, Table side) {
    if (!side.has("steps")) {
      return List.of(
          new Interpreter.Step(
              "",
              side.command("command")
                  .orElseThrow(() -> side.missing("command", "[\"sh\", \"{spec}\"]"))));
    }
    if (side.has("command")) {
      throw side.bad(
          "steps", "it stands for command; make the command the last step, and remove that key");
    }
    if (file.root().table("suite").string("format").equals(Optional.of(Test262Settings.NAME))) {
      throw side.bad("steps", "test262's hosts drive one command; give a command");
    }
    Map<String, Interpreter.Step> steps = new LinkedHashMap<>();
    for (Table step : side.tables("steps")) {
      String name =
          step.only("name", "command")
              .string("name")
              .orElseThrow(() -> step.missing("name", "\"compile\""));
      if (!name.matches(Cause.STEP_NAME) || steps.containsKey(name)) {
        throw step.bad(
            "name",
            "it is repeated, or not one word of at most 40 letters and digits; rename the step");
      }
      steps.put(
          name,
          new Interpreter.Step(
              name,
              step.command("command")
                  .orElseThrow(() -> step.missing("command", "[\"{tmp}/a.out\"]"))));
    }
    if (steps.isEmpty()) {
      throw side.bad("steps", "it is empty; add { name = \"run\", command = [...] }");
    }
    return List.copyOf(steps.values());
  }

  /**
   * Reads what a subject must do with a spec.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static RequiredEnding want(String text, Interpreter subject) {
    RequiredEnding want = RequiredEnding.parse(text);
    if (!want.step().isEmpty()) {
      subject.requireStep(want.step());
    }
    return want;
  }

  static Map<Limit, String> limits(Table table) {
    Map<Limit, String> limits = new EnumMap<>(Limit.class);
    for (Limit limit : Limit.values()) {
      table
          .parsed(limit.key(), text -> limit.spell(limit.set(Bounds.DEFAULT, text)))
          .ifPresent(canonical -> limits.put(limit, canonical));
    }
    return limits;
  }

  public static SweepConfig.Environment environment(ConfigFile file) {
    Table env = file.root().table("env").only("set", "pass");
    return new SweepConfig.Environment(
        new TreeSet<>(env.list("pass", SweepTables::variableName).orElse(List.of())),
        variables(env.table("set")));
  }

  static SortedMap<String, String> variables(Table table) {
    SortedMap<String, String> variables = new TreeMap<>();
    for (String name : table.keys()) {
      variables.put(
          table.parsed(name, value -> variableName(name)).orElseThrow(),
          table.parsed(name, value -> value).orElseThrow());
    }
    return variables;
  }

  public static String variableName(String name) {
    if (name.isEmpty() || name.contains("=") || name.contains("\0")) {
      throw new IllegalArgumentException(
          "\"" + name + "\" is not a variable's name; give the name alone, without \"=\"");
    }
    return name;
  }

  public static CompareRules compare(ConfigFile file) {
    CompareRules defaults = CompareTable.defaultsOf(file);
    Table table = file.root().table("compare");
    return CompareTable.read(table).over(defaults, table, file);
  }

  private static SweepConfig.Sandbox sandbox(ConfigFile file, Table sandbox) {
    sandbox.only("isolation", "network", "user", "host", "writable");
    return new SweepConfig.Sandbox(
        sandbox.choice("isolation", Isolation.class).orElse(Isolation.AUTO),
        sandbox.choice("network", SweepConfig.Network.class).orElse(SweepConfig.Network.HOST),
        sandbox.parsed("user", name -> name),
        sandbox.choice("host", SweepConfig.Host.class).orElse(SweepConfig.Host.READ_ONLY),
        sandbox.list("writable", name -> writable(file.resolve(name))).orElse(List.of()));
  }

  private static Path writable(Path folder) {
    if (Path.of(PrivateView.ROOT).startsWith(folder.normalize())) {
      throw new IllegalArgumentException(
          OsText.of(folder) + " would cover a run's own /tmp; name a folder in it");
    }
    return folder;
  }
}
