package dev.specsweep.sweep.command.bisect;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.programs.Git;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds each commit at which a new row appears. One run can show that a commit has a new row, but
 * none that it has not. So the runs are kept, and not git's marks, which cannot be taken back.
 */
final class Search {
  /** How many times the usual number of runs a commit gets at most. */
  private static final int MOST_EFFORT = 32;

  /** Runs the spec at commits. */
  interface Revisions {
    /** All of a commit's runs, once there are enough. It has none if it does not build. */
    Rows at(String commit, Predicate<Rows> enough);
  }

  /**
   * One change of the row.
   *
   * @param suspects the first commit with a new row, and those before it that do not build
   * @param shown how many of that commit's {@code runs} had a new row
   * @param runsBefore how many its parent had, all without one
   */
  record Step(
      List<String> suspects,
      Judgement before,
      Judgement after,
      int shown,
      int runs,
      int runsBefore) {
    boolean confirmed() {
      return Rows.isBeyondLuck(shown, runs, runsBefore);
    }
  }

  private final Git git;
  private final Revisions revisions;
  private final String good;
  private final String bad;
  private final int mostRuns;

  /** The commits whose rows are accounted for. Their descendants are held against them. */
  private final Set<String> origins = new LinkedHashSet<>();

  private int runs;

  Search(Git git, Revisions revisions, String good, String bad, int runs) {
    this.git = git;
    this.revisions = revisions;
    this.good = good;
    this.bad = bad;
    this.runs = runs;
    this.mostRuns = MOST_EFFORT * runs;
    origins.add(good);
  }

  /** The changes, oldest first, up to one that cannot be confirmed. */
  List<Step> steps() {
    List<Step> steps = new ArrayList<>();
    while (steps.stream().allMatch(Step::confirmed) && hasMoved(bad)) {
      confirm(suspects(bad))
          .ifPresent(
              step -> {
                steps.add(step);
                origins.add(step.suspects.get(0));
              });
    }
    return steps;
  }

  /** Runs that reach a bound are slow, so one is enough for now if its row is new. */
  private boolean hasMoved(String commit) {
    Rows old = expectedAt(commit);
    Predicate<Rows> enough =
        rows ->
            rows.runs() >= runs
                || rows.newTo(old).all().stream()
                    .map(Judgement::verdict)
                    .anyMatch(it -> it == Verdict.SLOW || it == Verdict.STOPPED);
    Rows rows = revisions.at(commit, enough);
    return !origins.contains(commit) && rows.newTo(old).runs() > 0;
  }

  /** The rows of the latest origins from which a commit descends. */
  private Rows expectedAt(String commit) {
    List<String> earlier = origins.stream().filter(it -> isAncestor(it, commit)).toList();
    return (earlier.isEmpty() ? List.of(good) : git(earlier, "merge-base", "--independent"))
        .stream().map(this::known).reduce(Rows.NONE, Rows::plus);
  }

  private Rows known(String commit) {
    return revisions.at(commit, rows -> rows.runs() > 0);
  }

  /** Bisects down to a commit that has moved, and those before it that do not build. */
  private List<String> suspects(String start) {
    String moved = start;
    List<String> unmoved = new ArrayList<>(origins);
    List<String> tried = new ArrayList<>(List.of(start));
    while (true) {
      Optional<String> next =
          git(unmoved, "rev-list", "--bisect-all", moved, "--not").stream()
              .map(line -> line.replaceFirst(" .*", ""))
              .filter(commit -> !tried.contains(commit))
              .findFirst();
      if (next.isEmpty()) {
        return git(unmoved, "rev-list", "--topo-order", moved, "--not");
      }
      tried.add(next.get());
      if (hasMoved(next.get())) {
        moved = next.get();
      } else if (known(next.get()).runs() > 0) {
        unmoved.add(next.get());
      }
    }
  }

  /**
   * Repeats the spec on both sides of some suspects, until luck is ruled out or the runs are spent.
   * If the earlier side has the new row after all, the search goes on from there. Empty if an
   * origin turns out to account for the row.
   */
  private Optional<Step> confirm(List<String> suspects) {
    String commit = suspects.get(0);
    List<String> parents =
        git(suspects.stream().map(it -> it + "^@").toList(), "rev-parse").stream()
            .filter(parent -> !suspects.contains(parent))
            .distinct()
            .toList();
    for (; ; runs *= 2) {
      for (String parent : parents) {
        if (!hasMoved(parent)) {
          continue;
        }
        if (origins.stream().noneMatch(origin -> isAncestor(parent, origin))) {
          return confirm(suspects(parent));
        }
        origins.add(parent); // A branch that began there has this row from before.
        return Optional.empty();
      }
      Rows old = expectedAt(commit);
      Rows now = revisions.at(commit, rows -> rows.runs() >= runs);
      Rows news = now.newTo(old);
      if (news.runs() == 0) {
        return Optional.empty();
      }
      int runsBefore =
          parents.stream()
              .mapToInt(parent -> known(parent).runs())
              .filter(count -> count > 0)
              .min()
              .orElse(0);
      Step step =
          new Step(
              suspects, old.commonest(), news.commonest(), news.runs(), now.runs(), runsBefore);
      if (step.confirmed() || runs >= mostRuns) {
        return Optional.of(step);
      }
    }
  }

  private boolean isAncestor(String earlier, String later) {
    return git.output("rev-list", "-1", earlier, "--not", later).isEmpty();
  }

  private List<String> git(Collection<String> commits, String... command) {
    return git.output(Stream.concat(Stream.of(command), commits.stream()).toArray(String[]::new))
        .lines()
        .toList();
  }
}
