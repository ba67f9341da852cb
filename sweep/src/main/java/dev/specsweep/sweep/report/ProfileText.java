package dev.specsweep.sweep.report;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Durations;
import dev.specsweep.record.log.SummaryFigures;
import dev.specsweep.record.report.Profile;
import dev.specsweep.sweep.text.Words;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Where a sweep's time went. */
public final class ProfileText {
  private final Terminal terminal;
  private final Profile profile;

  private ProfileText(Terminal terminal, Profile profile) {
    this.terminal = terminal;
    this.profile = profile;
  }

  public static void print(Terminal terminal, Profile profile, Map<String, String> limits) {
    new ProfileText(terminal, profile).print();
    if (!limits.isEmpty()) {
      terminal.say(
          "\nThese limits stop runaway specs sooner, and leave every other run four times what it used:\n\n[limits]");
      limits.forEach((key, value) -> terminal.say(key + " = \"" + value + "\""));
    } else if (profile.limits().isHiddenByBatches()) {
      terminal.say(
          "\nSome runs were stopped. To see whether lower limits would do, sweep with --no-cache first.");
    }
  }

  private void print() {
    terminal.say(
        terminal.paint(
                Terminal.Ink.BOLD,
                profile.command()
                    + " of "
                    + Words.count(profile.files(), "spec")
                    + (profile.cases() == 0 ? "" : " and " + Words.count(profile.cases(), "case")))
            + " in "
            + Durations.rounded(profile.figures().elapsed())
            + ", "
            + Words.count(profile.workers().size(), "worker")
            + " on "
            + Words.count(profile.cores(), "core")
            + (profile.cachedRuns() > 0
                ? ", " + Words.count(profile.cachedRuns(), "answer") + " from the cache"
                : "")
            + (profile.discardedRuns() > 0
                ? ", " + Words.count(profile.discardedRuns(), "run") + " repeated"
                : ""));
    if (profile.figures().resumed() > 0) {
      terminal.say(
          "It was resumed. Workers, specs and groups include the interrupted part; the time, phases and CPU table do not.");
    }
    heading("Phase", "time", "share");
    profile
        .figures()
        .phasesMs()
        .forEach(
            (phase, millis) ->
                row(
                    phase,
                    Durations.rounded(Duration.ofMillis(millis)),
                    share(Duration.ofMillis(millis), profile.figures().elapsed())));
    terminal.say("");
    printCpu(terminal, profile.cpu());
    heading("Worker", "running", "idle", "share");
    profile
        .workers()
        .forEach(
            (worker, busy) ->
                row(
                    Integer.toString(worker),
                    Durations.rounded(busy),
                    Durations.rounded(profile.idle(busy)),
                    share(profile.idle(busy), profile.idle(Duration.ZERO))));
    costliest("spec", profile.costliestSpecs());
    costliest("group", profile.costliestGroups());
    Optional.ofNullable(profile.figures().otherCpuMs())
        .map(Duration::ofMillis)
        .ifPresent(
            others ->
                terminal.say(
                    "\nOther processes used "
                        + Durations.rounded(others)
                        + " of CPU time meanwhile, "
                        + share(others, profile.figures().elapsed().multipliedBy(profile.cores()))
                        + " of the cores."));
  }

  private void costliest(String what, List<Profile.Cost> costs) {
    terminal.say(
        "\n"
            + terminal.paint(
                Terminal.Ink.DIM,
                String.format(
                    Locale.ROOT,
                    "%9s %9s %9s  %s",
                    "elapsed",
                    "subject",
                    "reference",
                    what + " (CPU time by side)")));
    for (Profile.Cost cost : costs) {
      terminal.say(
          String.format(
              Locale.ROOT,
              "%9s %9s %9s  %s",
              Durations.rounded(cost.elapsed()),
              Durations.rounded(cost.subject()),
              Durations.rounded(cost.reference()),
              Escapes.escape(cost.name())));
    }
  }

  private void heading(String title, String... columns) {
    terminal.say("\n" + terminal.paint(Terminal.Ink.DIM, columns(title, columns)));
  }

  private void row(String name, String... columns) {
    terminal.say(columns("  " + name, columns));
  }

  private static void printCpu(Terminal terminal, Map<String, SummaryFigures.Cpu> parts) {
    int width = parts.keySet().stream().mapToInt(name -> name.length() + 2).max().orElse(0);
    UnaryOperator<String> padded = name -> name + " ".repeat(Math.max(0, width - name.length()));
    terminal.say(
        terminal.paint(
            Terminal.Ink.DIM, columns(padded.apply("CPU time"), "user", "system", "share")));
    Duration all =
        Duration.ofMillis(parts.values().stream().mapToLong(SummaryFigures.Cpu::totalMs).sum());
    parts.forEach(
        (name, time) ->
            terminal.say(
                columns(
                    padded.apply("  " + name),
                    Durations.rounded(Duration.ofMillis(time.userMs())),
                    Durations.rounded(Duration.ofMillis(time.systemMs())),
                    share(Duration.ofMillis(time.totalMs()), all))));
  }

  private static String share(Duration part, Duration whole) {
    return Math.round(100.0 * (double) part.toNanos() / (double) Math.max(1, whole.toNanos()))
        + "%";
  }

  /** A name, and columns of figures. */
  private static String columns(String name, String... columns) {
    return name
        + " ".repeat(Math.max(0, 11 - name.length()))
        + Stream.of(columns)
            .map(text -> " ".repeat(Math.max(1, 9 - text.length())) + text)
            .collect(joining());
  }
}
