package dev.specsweep.sweep;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.limits.os.ProcFiles;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.sweep.cli.Cli;
import dev.specsweep.sweep.context.Interrupt;
import dev.specsweep.sweep.report.Terminal;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionContext;

/** A folder with a config and specs, and the ways to run specsweep in it. */
public final class Workspace implements BeforeEachCallback, AfterEachCallback {
  public static final Path CHECKOUT = Path.of(System.getProperty("specsweep.checkout"));

  /** Both sides are sh, and $1 tells a spec which it is on. */
  public static final String CONFIG =
      """
      [suite]
      root = "specs"
      include = ["**/*.sh"]
      [subject]
      command = ["sh", "{spec}", "subject"]
      [reference]
      command = ["sh", "{spec}", "reference"]
      """;

  public final Map<String, String> environment = new HashMap<>();
  private final List<Process> started = new ArrayList<>();
  private Path root;
  private Path outside;
  private Path users;
  private boolean startsTheJar;

  @Override
  public void beforeEach(ExtensionContext context) throws IOException {
    root = open(Files.createTempDirectory("workspace").toRealPath());
    outside = open(Files.createTempDirectory(Path.of("/var/tmp"), "outside"));
    // A private view shows only those parts of /var/tmp that something names.
    environment.put("PATH", System.getenv("PATH") + ":" + outside);
    environment.put("HOME", root + "/home");
    startsTheJar = context != null && context.getRequiredTestClass().getName().endsWith("IT");
  }

  private static Path open(Path folder) throws IOException {
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
  }

  @Override
  public void afterEach(ExtensionContext context) {
    for (Process process : started) {
      List<ProcessHandle> below = process.descendants().toList();
      process.destroyForcibly().onExit().join();
      below.forEach(ProcessHandle::destroyForcibly);
    }
    Folders.delete(root);
    Folders.delete(outside);
    if (users != null) {
      Folders.delete(users);
    }
  }

  public Path root() {
    return root;
  }

  /** A folder in which runs of the usual config can leave marks for a test or for each other. */
  public Path outside() {
    return outside;
  }

  /**
   * A file that stands for the user's own, and so lies outside the temp folders. It holds "keep".
   */
  public Path victim() {
    try {
      if (users == null) {
        users =
            open(Files.createTempDirectory(Path.of(System.getProperty("user.home")), ".victim"));
        Files.writeString(users.resolve("victim"), "keep");
      }
      return users.resolve("victim");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path path(String name) {
    return OsText.resolve(root, name);
  }

  public void write(String name, String text) {
    try {
      Folders.create(path(name).getParent());
      Files.write(path(name), OsText.encode(text));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public String read(String name) {
    try {
      return OsText.decode(Files.readAllBytes(path(name)));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Writes the usual config, with more tables after it. */
  public void config(String more) {
    write("specsweep.toml", CONFIG + more);
    if (!more.matches("(?s).*(writable|host) =.*")) {
      openOutside();
    }
  }

  /** Lets the config's runs write in the outside folder. */
  public void openOutside() {
    String config = read("specsweep.toml");
    String key = "writable = '" + outside + "'";
    write(
        "specsweep.toml",
        config.contains("[sandbox]\n")
            ? config.replace("[sandbox]\n", "[sandbox]\n" + key + "\n")
            : config + "\n[sandbox]\n" + key + "\n");
  }

  public void config(String isolation, String more) {
    Needs.isolation(isolation);
    config("[sandbox]\nisolation = \"" + isolation + "\"\n" + more);
  }

  /** Adds keys to one of the config's tables. */
  public void set(String table, String keys) {
    write(
        "specsweep.toml",
        read("specsweep.toml").replace("[" + table + "]\n", "[" + table + "]\n" + keys + "\n"));
  }

  /** Writes a spec, in which OUTSIDE stands for that folder. */
  public void spec(String name, String script) {
    write("specs/" + name, script.replace("OUTSIDE", outside.toString()) + "\n");
  }

  /** Writes a spec whose subject runs a script, and must print a text. */
  public void spec(String name, String script, String wanted) {
    spec(name, "[ $1 = reference ] && { echo '" + wanted + "'; exit; }\n" + script);
  }

  public String record() {
    return read("record/verdicts.tsv");
  }

  public List<String> rows() {
    return Lines.of(record()).filter(line -> !line.startsWith("#")).toList();
  }

  public List<JsonNode> measurements() {
    return read(".specsweep/runs/latest/measurements.jsonl")
        .lines()
        .map(line -> JsonReader.tree(line).orElseThrow())
        .toList();
  }

  /** Runs a command line in this JVM. The specs still run as real processes. */
  public Reply run(String... arguments) {
    return run(false, arguments);
  }

  public Reply run(boolean onTerminal, String... arguments) {
    return run(onTerminal, new ByteArrayOutputStream(), arguments);
  }

  /** Another thread can read {@code err} while the command runs. */
  Reply run(boolean onTerminal, ByteArrayOutputStream err, String... arguments) {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Terminal terminal = new Terminal(out, onTerminal, err, onTerminal, environment);
    int code =
        Cli.run(List.of(arguments), new Caller(root, environment), terminal, new Interrupt());
    return new Reply(code, out.toString(UTF_8), err.toString(UTF_8));
  }

  /** Writes the config of an expect suite, with more tables after it. */
  public void expectConfig(String more) {
    write("specsweep.toml", CONFIG.replace("[suite]\n", "[suite]\nformat = 'expect'\n") + more);
  }

  /** Sweeps, and gives a spec's row after its name. */
  public String sweptRow(String spec) {
    run("run").exits(0);
    return rows().stream()
        .filter(row -> row.startsWith(spec + "\t"))
        .findFirst()
        .orElseThrow()
        .substring(spec.length() + 1);
  }

  /** Sweeps, and asserts that there are so many rows and all are MATCH. */
  public void allMatch(int rows, String... options) {
    run(Stream.concat(Stream.of("run"), Stream.of(options)).toArray(String[]::new)).exits(0);
    assertThat(rows()).hasSize(rows).allMatch(row -> row.endsWith("\tMATCH"));
  }

  /** Starts a shell script in the workspace. In an IT, $SPECSWEEP runs the built jar. */
  public Launched start(String script) {
    try {
      Path out = Files.createTempFile(outside, "out", "");
      Path err = Files.createTempFile(outside, "err", "");
      Path file = Files.write(Files.createTempFile(outside, "script", ""), OsText.encode(script));
      ProcessBuilder builder =
          new ProcessBuilder("sh", file.toString())
              .directory(root.toFile())
              .redirectOutput(out.toFile())
              .redirectError(err.toFile());
      builder.environment().clear();
      builder.environment().putAll(environment);
      builder.environment().put("OUTSIDE", outside.toString());
      builder.environment().put("SPECSWEEP", startsTheJar ? BuiltJar.command() : "");
      started.add(builder.start());
      return new Launched(started.get(started.size() - 1), out, err);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Runs a shell script that must succeed, and gives its output. */
  public String shell(String script) {
    return start("set -e\n" + script).finish().exits(0).out();
  }

  /** Waits for a run to make a file in the outside folder. */
  public void awaitMark(String name) {
    await("the mark " + name, () -> Files.exists(outside.resolve(name)));
  }

  /** Waits for a condition, with enough patience for a busy machine. */
  public static void await(String what, BooleanSupplier condition) {
    await(what, Duration.ofSeconds(60), condition);
  }

  public static void await(String what, Duration patience, BooleanSupplier condition) {
    long deadline = System.nanoTime() + patience.toNanos();
    while (!condition.getAsBoolean()) {
      assertThat(deadline - System.nanoTime()).as("the time left to wait for " + what).isPositive();
      LockSupport.parkNanos(10_000_000);
    }
  }

  /** Marks the PATH that runs get, by which {@link #survivors} knows their processes. */
  public void tagRuns() {
    environment.put("PATH", environment.get("PATH") + ":" + outside + "/tag");
  }

  /** The living processes that runs started. */
  public List<Long> survivors() {
    return ProcessHandle.allProcesses()
        .map(ProcessHandle::pid)
        .filter(
            pid -> {
              String variables = ProcFiles.read("/proc/" + pid + "/environ");
              return variables.contains(outside + "/tag") && !variables.contains("SPECSWEEP=");
            })
        .toList();
  }
}
