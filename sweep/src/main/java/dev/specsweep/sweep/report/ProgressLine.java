package dev.specsweep.sweep.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.limits.Durations;
import dev.specsweep.limits.os.Libc;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.Tally;
import dev.specsweep.sweep.Progress;
import java.time.Duration;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/**
 * How a sweep is going: one line that is redrawn on a terminal, and a line now and then in a pipe.
 */
public final class ProgressLine implements Progress.Display {
  private static final Duration REDRAW = Duration.ofMillis(100);
  private static final Duration FIRST_PLAIN = Duration.ofSeconds(5);
  private static final Duration NEXT_PLAIN = Duration.ofSeconds(20);

  private final Terminal terminal;
  private final String title;
  private final int total;
  private final int doneBefore;
  private final long started = System.nanoTime();
  private final Tally tally;
  private final Map<Integer, Running> running = new HashMap<>();
  private final CountDownLatch closed = new CountDownLatch(1);

  private record Running(SpecId spec, long since) {}

  private ProgressLine(Terminal terminal, String title, int total, Collection<Judgement> before) {
    this.terminal = terminal;
    this.title = title.isEmpty() ? "" : title + ": ";
    this.total = total;
    this.tally = Tally.of(before);
    this.doneBefore = before.size();
  }

  public static Progress on(Terminal terminal) {
    return (title, total, before) -> {
      ProgressLine line = new ProgressLine(terminal, title, total, before);
      Thread thread = new Thread(line::keepShowing, "progress");
      thread.setDaemon(true);
      thread.start();
      return line;
    };
  }

  private void keepShowing() {
    try {
      Duration pause = terminal.isLive() ? REDRAW : FIRST_PLAIN;
      while (!closed.await(pause.toMillis(), TimeUnit.MILLISECONDS)) {
        show();
        pause = terminal.isLive() ? REDRAW : NEXT_PLAIN;
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  private synchronized void show() {
    if (closed.getCount() == 0) {
      return;
    }
    if (terminal.isLive()) {
      terminal.status(text(Libc.terminalColumns(2) - 1));
    } else {
      terminal.tell(text(Integer.MAX_VALUE));
    }
  }

  private String text(int width) {
    long now = System.nanoTime();
    int done = tally.total();
    StringBuilder line = new StringBuilder(title + done + "/" + total);
    if (done > 0) {
      line.append("  ").append(SummaryText.counts(tally, Verdict::name));
    }
    if (done > doneBefore && done < total) {
      long nanosLeft = (now - started) / (done - doneBefore) * (total - done);
      line.append("  ").append(seconds(nanosLeft + 999_999_999)).append(" left");
    }
    running.values().stream()
        .min(Comparator.comparingLong(Running::since))
        .ifPresent(
            longest -> {
              String time = " (" + seconds(now - longest.since()) + ")";
              line.append("  ")
                  .append(
                      tail(longest.spec().toString(), width - line.length() - time.length() - 2))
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
  public synchronized void started(int worker, SpecId spec) {
    running.put(worker, new Running(spec, System.nanoTime()));
  }

  @Override
  public synchronized void paused(int worker) {
    running.remove(worker);
  }

  @Override
  public synchronized void decided(Verdict verdict) {
    tally.add(verdict);
  }

  @Override
  public synchronized void close() {
    closed.countDown();
    terminal.status("");
  }
}
