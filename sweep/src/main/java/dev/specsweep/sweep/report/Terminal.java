package dev.specsweep.sweep.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.Json;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Consumer;

/** The two output streams, and what they can show. All text for people goes through here. */
public final class Terminal {
  /** The colours and weights in use. */
  public enum Ink {
    BOLD("1"),
    DIM("2"),
    RED("31"),
    GREEN("32"),
    YELLOW("33"),
    MAGENTA("35"),
    CYAN("36");

    private final String code;

    Ink(String code) {
      this.code = code;
    }

    static Ink of(Verdict verdict) {
      return switch (verdict) {
        case MATCH -> GREEN;
        case DIFF -> RED;
        case CRASH -> MAGENTA;
        case SLOW, STOPPED -> YELLOW;
        case SKIP -> CYAN;
      };
    }
  }

  private static final String CLEAR_LINE = "\r\033[K";

  private final PrintStream out;
  private final PrintStream err;
  private final boolean colour;
  private final boolean live;
  private final Map<String, String> environment;
  private final boolean outIsRead;
  private final boolean errIsRead;
  private final OutputStream rawOut;
  private boolean statusShown;
  private boolean lost;
  private boolean printed;
  private String heading = "";
  private long lastProgress = System.nanoTime();

  /** A terminal over any two streams, of which either may be a real one. */
  public Terminal(
      OutputStream out,
      boolean outIsTerminal,
      OutputStream err,
      boolean errIsTerminal,
      Map<String, String> environment) {
    this.rawOut = out;
    this.environment = environment;
    this.out =
        new PrintStream(
            new FilterOutputStream(out) {
              @Override
              public void write(byte[] bytes, int offset, int count) {
                pass(bytes, offset, count);
              }
            },
            false,
            UTF_8);
    this.err = new PrintStream(err, false, UTF_8);
    boolean capable = !"dumb".equals(environment.get("TERM"));
    this.colour = outIsTerminal && capable && environment.getOrDefault("NO_COLOR", "").isEmpty();
    this.live = errIsTerminal && capable;
    // A CI service may be reading any stream that is no terminal.
    this.outIsRead = !outIsTerminal || isInGithub();
    this.errIsRead = !errIsTerminal || isInGithub();
  }

  /** This process's own. */
  public static Terminal standard(Map<String, String> environment) {
    return new Terminal(
        new FileOutputStream(FileDescriptor.out),
        isTerminal(1),
        new FileOutputStream(FileDescriptor.err),
        isTerminal(2),
        environment);
  }

  /** A terminal whose results go to this one's stderr. */
  Terminal aside() {
    OutputStream toErr =
        new FilterOutputStream(err) {
          @Override
          public void write(byte[] bytes, int offset, int count) {
            synchronized (Terminal.this) {
              status("");
              err.write(bytes, offset, count);
              err.flush();
            }
          }
        };
    return new Terminal(toErr, live, OutputStream.nullOutputStream(), false, environment);
  }

  /** A character device other than /dev/null. To ask the C library would slow every start. */
  private static boolean isTerminal(int descriptor) {
    try {
      Map<String, Object> file =
          Files.readAttributes(Path.of("/dev/fd/" + descriptor), "unix:mode,rdev");
      return ((int) file.getOrDefault("mode", 0) & 0170000) == 0020000
          && !Files.getAttribute(Path.of("/dev/null"), "unix:rdev").equals(file.get("rdev"));
    } catch (IOException e) {
      return false;
    }
  }

  public PrintStream out() {
    return out;
  }

  public PrintStream err() {
    return err;
  }

  public boolean hasColour() {
    return colour;
  }

  /** Whether stderr can hold a line that is redrawn. */
  boolean isLive() {
    return live;
  }

  /** Text for stdout, in a colour if it shows any. */
  public String paint(Ink ink, String text) {
    return colour && !text.isEmpty() ? "\033[" + ink.code + "m" + text + "\033[0m" : text;
  }

  public String paint(Verdict verdict) {
    return paint(Ink.of(verdict), verdict.name());
  }

  public String paint(Judgement judgement) {
    return paint(judgement.verdict())
        + judgement.toString().substring(judgement.verdict().name().length());
  }

  public boolean isInGithub() {
    return environment.containsKey("GITHUB_ACTIONS");
  }

  /** A text in which no line reads as a command to GitHub Actions. */
  private static String inert(String text) {
    String plain = text.replace("##[", "##\\x5b");
    return plain.contains("::") ? plain.replaceAll("(?m)^([\\h\\v]*):(?=:)", "$1\\\\x3a") : plain;
  }

  /** Prints a line of the result. */
  public void say(String line) {
    emit(heading + (outIsRead ? inert(line) : line) + "\n");
    heading = "";
  }

  /** Prints each subject's part of a result. A named one's gets a heading, unless it is empty. */
  public <T> void sections(Map<String, T> bySubject, Consumer<T> part) {
    bySubject.forEach(
        (subject, result) -> {
          heading = subject.isEmpty() ? "" : paint(Ink.BOLD, "== " + subject) + "\n";
          part.accept(result);
          heading = "";
        });
  }

  /** Prints a value as JSON, in a spelling that holds no command to GitHub Actions. */
  public void json(Object value) {
    emit(Json.document(value).replace("##[", "##\\u005b"));
  }

  /** Prints a spec's text exactly, unless GitHub Actions could take a line of it for a command. */
  public void program(String text) {
    boolean isSafe =
        !isInGithub() || inert(text).equals(text) || Files.isRegularFile(Path.of("/dev/fd/1"));
    emit(isSafe ? text : inert(text));
    if (!isSafe) {
      warn("lines that GitHub Actions would obey are escaped above; --out writes them exactly");
    }
  }

  /** Prints a document for a program, exactly. */
  public synchronized void emit(String text) {
    status("");
    byte[] bytes = OsText.encode(text);
    pass(bytes, 0, bytes.length);
  }

  private synchronized void pass(byte[] bytes, int offset, int count) {
    printed |= count > 0;
    try {
      rawOut.write(bytes, offset, count);
    } catch (IOException e) {
      // A reader that has had enough, such as head, is no fault.
      lost |= !String.valueOf(e.getMessage()).contains("Broken pipe");
    }
  }

  /** Whether some of the result could not be written. */
  public synchronized boolean lostOutput() {
    return lost;
  }

  /** Whether anything has gone to stdout. */
  public synchronized boolean hasPrinted() {
    return printed;
  }

  /** Says how long work is going: in the live line, or in a pipe now and then. */
  public synchronized void progress(String line) {
    long now = System.nanoTime();
    if (now - lastProgress > (live ? 100_000_000L : 5_000_000_000L)) {
      lastProgress = now;
      if (live) {
        status(line);
      } else {
        tell(line);
      }
    }
  }

  /** Prints a line on stderr. */
  public synchronized void tell(String line) {
    status("");
    err.writeBytes(
        (Lines.of(errIsRead ? inert(line) : line).map(Escapes::printable).collect(joining("\n"))
                + "\n")
            .getBytes(UTF_8));
    err.flush();
  }

  public void warn(String message) {
    tell("specsweep: warning: " + message);
  }

  /** Redraws the line at the bottom of a live terminal, or with an empty one removes it. */
  synchronized void status(String line) {
    if (statusShown || !line.isEmpty()) {
      err.print(CLEAR_LINE + line);
      err.flush();
    }
    statusShown = !line.isEmpty();
  }
}
