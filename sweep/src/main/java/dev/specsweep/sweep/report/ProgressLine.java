package dev.specsweep.sweep.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Durations;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.context.Progress;
import dev.specsweep.sweep.os.OwnProcess;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/**
 * How a sweep is going: one line that is redrawn on a terminal, and a line now and then in a pipe.
 */
final class ProgressLine implements Progress.Display {

  private static final Duration FIRST_PLAIN = Duration.ofSeconds(5);
  private static final Duration NEXT_PLAIN = Duration.ofSeconds(20);
  private static final int MOST_NAMED = 10;

  /** A spec is overdue once it has taken twice its usual time, and between so much longer. */
  private static final Duration LEAST_GRACE = Duration.ofSeconds(1);

  private static final Duration MOST_GRACE = Duration.ofMillis(1800);

  private final Terminal terminal;
  private final String title;
  private final int total;
  private final int doneBefore;
  private final long started = System.nanoTime();
  private final Tally tally;

  private final Runnable onTick;
  private final Set<String> named = new HashSet<>();
  private final long usualInAll;
  private long usualDone;
  private long nextPlain = started + FIRST_PLAIN.toNanos();
  private List<Progress.Running> running = List.of();

  private static boolean isOverdue(Progress.Running one, long now) {
    return one.usual()
        .map(Duration::toNanos)
        .filter(
            usual ->
                now - one.since()
                    > usual
                        + Math.max(LEAST_GRACE.toNanos(), Math.min(usual, MOST_GRACE.toNanos())))
        .isPresent();
  }

  ProgressLine(
      Terminal terminal,
      String title,
      int total,
      Collection<Judgement> before,
      Duration usual,
      Runnable onTick) {
    this.terminal = terminal;
    this.title = title.isEmpty() ? "" : title + ": ";
    this.total = total;
    this.tally = Tally.of(before);
    this.doneBefore = before.size();
    this.usualInAll = usual.toNanos();
    this.onTick = onTick;
  }

  @Override
  public void show(List<Progress.Running> specs) {
    running = specs;
    onTick.run();
    long now = System.nanoTime();
    for (Progress.Running one : running) {
      if (isOverdue(one, now) && named.size() < MOST_NAMED && named.add(one.spec())) {
        terminal.tell(
            "overdue    "
                + one.spec()
                + " is still running after "
                + Durations.rounded(Duration.ofNanos(now - one.since()))
                + "; it took "
                + Durations.rounded(one.usual().orElseThrow())
                + " last time");
      }
    }
    if (terminal.isLive()) {
      terminal.status(text(OwnProcess.terminalColumns(2) - 1));
    } else if (now - nextPlain >= 0) {
      nextPlain = now + NEXT_PLAIN.toNanos();
      terminal.tell(text(Integer.MAX_VALUE));
    }
  }

  /**
   * By the specs' usual times, where they are known, and else by their number. Nothing can be said
   * while one is overdue, or has run for longer than all the rest should take.
   */
  private String timeLeft(long now) {
    double share =
        usualDone > 0 && usualDone < usualInAll
            ? (double) usualDone / (double) usualInAll
            : (double) (tally.total() - doneBefore) / (total - doneBefore);
    long left = (long) ((double) (now - started) * (1 - share) / share);
    return running.stream()
            .anyMatch(
                one ->
                    isOverdue(one, now)
                        || (one.usual().isEmpty()
                            && now - one.since() > left + LEAST_GRACE.toNanos()))
        ? "time left unknown"
        : seconds(left + 999_999_999) + " left";
  }

  private String text(int width) {
    long now = System.nanoTime();
    int done = tally.total();
    StringBuilder line = new StringBuilder(title + done + "/" + total);
    if (done > 0) {
      line.append("  ").append(SummaryText.counts(tally, Verdict::name));
    }
    if (done > doneBefore && done < total) {
      line.append("  ").append(timeLeft(now));
    }
    running.stream()
        .min(Comparator.comparingLong(Progress.Running::since))
        .ifPresent(
            longest -> {
              String time = " (" + seconds(now - longest.since()) + ")";
              line.append("  ")
                  .append(tail(longest.spec(), width - line.length() - time.length() - 2))
                  .append(time);
            });
    return line.length() > width ? line.substring(0, Math.max(0, width)) : line.toString();
  }

  private static String seconds(long nanos) {
    long seconds = TimeUnit.NANOSECONDS.toSeconds(nanos);
    return seconds < 60 ? seconds + "s" : Durations.rounded(Duration.ofSeconds(seconds));
  }

  /**
   * The end of a name that fits in so many columns, taking any character beyond Latin for a wide
   * one.
   */
  private static String tail(String name, int columns) {
    int start = name.length();
    for (int used = 0; start > 0; start = name.offsetByCodePoints(start, -1)) {
      used += name.codePointBefore(start) < 0x1100 ? 1 : 2;
      if (used > columns - 3) {
        return "..." + name.substring(start);
      }
    }
    return name;
  }

  @Override
  public void decided(Verdict verdict, Optional<Duration> usual) {
    usualDone += usual.orElse(Duration.ZERO).toNanos();
    tally.add(verdict);
  }

  @Override
  public void close() {

    terminal.status("");
  }
}
