package dev.specsweep.classifier.cause;

import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/**
 * A stream of a run: stdout, stderr, or a file that it writes in its temporary folder. There is one
 * object for each.
 */
public final class Channel implements Comparable<Channel> {
  public static final Channel STDOUT = new Channel("stdout");
  public static final Channel STDERR = new Channel("stderr");
  public static final List<Channel> STANDARD = List.of(STDOUT, STDERR);

  /** How a file is spelt. */
  public static final String FILE = "\\{tmp}/\\w[\\w.+-]{0,99}";

  private static final Map<String, Channel> FILES = new ConcurrentHashMap<>();

  private final String label;

  private Channel(String label) {
    this.label = label;
  }

  /**
   * The stream of a name.
   *
   * @throws IllegalArgumentException with a message for the user
   */
  public static Channel parse(String label) {
    return label.matches(FILE)
        ? FILES.computeIfAbsent(label, Channel::new)
        : standard(label, ", or a file such as {tmp}/out.s");
  }

  /** The same, where it cannot be a file. */
  public static Channel standard(String label) {
    return standard(label, "");
  }

  private static Channel standard(String label, String others) {
    return STANDARD.stream()
        .filter(one -> one.label.equals(label))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "\"" + label + "\" is not a choice; use one of stdout, stderr" + others));
  }

  public String label() {
    return label;
  }

  public boolean isFile() {
    return this != STDOUT && this != STDERR;
  }

  public String fileName() {
    return label.substring(label.indexOf('/') + 1);
  }

  /** The files come last. */
  @Override
  public int compareTo(Channel other) {
    return isFile() || other.isFile() ? label.compareTo(other.label) : other.label.compareTo(label);
  }

  @Override
  public String toString() {
    return label;
  }
}
