package dev.specsweep.sweep.command.watch;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.SplitSettings;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.context.Stopwatch;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Target;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.testbed.Specs;
import dev.specsweep.sweep.testbed.Testbed;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** The testbeds that serve round after round. A change to a few files costs only their copies. */
final class KeptTestbeds implements AutoCloseable {
  /** The characters of split cases that are kept. */
  private static final long MOST_KEPT = 32 << 20;

  private final List<Project> projects;
  private final SpecFilter filter;
  private final Context context;
  private final WorkFolder work;
  private final Listing suite;
  private final Cache<Map.Entry<String, FileStamp>, Map<SpecId, SplitCase>> cases =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_KEPT)
          .weigher(
              (Map.Entry<String, FileStamp> file, Map<SpecId, SplitCase> some) ->
                  some.values().stream()
                      .mapToInt(one -> 200 + one.text().orElse("").length())
                      .sum())
          .build();
  private List<Target> targets;
  private List<Testbed> testbeds;

  /** Lists the suite, and tells of each folder just before that. */
  KeptTestbeds(
      List<Project> projects, SpecFilter filter, Context context, Consumer<Path> entering) {
    this.projects = projects;
    this.filter = filter;
    this.context = context;
    this.work = context.openWorkFolder();
    try {
      this.suite = Listing.ofSuite(projects.get(0).config(), entering);
      this.targets = Specs.select(projects, suite, filter, this::split);
      this.testbeds = Testbed.open(work, targets, context, new Stopwatch(), Testbed.TreeLife.KEPT);
    } catch (RuntimeException e) {
      work.close();
      throw e;
    }
  }

  List<Target> targets() {
    return targets;
  }

  List<Testbed> testbeds() {
    return testbeds;
  }

  /** A split command may read any file, and keeps its own answers. */
  private Map<SpecId, SplitCase> split(Listing listing, List<String> files) {
    Selection.Splitter splitter = Specs.splitter(projects.get(0), context);
    if (!(projects.get(0).config().split().orElse(null) instanceof SplitSettings.At)) {
      return splitter.split(listing, files);
    }
    Map<SpecId, SplitCase> all = new HashMap<>();
    for (String file : files) {
      FileStamp stamp = requireNonNull(listing.entries().get(file));
      all.putAll(
          stamp.isLink()
              ? splitter.split(listing, List.of(file))
              : cases.get(
                  Map.entry(file, stamp), absent -> splitter.split(listing, List.of(file))));
    }
    return all;
  }

  /** Takes in changes to files of the suite. False if only new testbeds will do. */
  boolean refresh(Set<String> names) {
    Predicate<String> isListed = name -> suite.entries().containsKey(name);
    List<String> before = names.stream().filter(isListed).toList();
    if (!names.stream().allMatch(suite::refresh) || !testbeds.get(0).refresh(suite, names)) {
      return false;
    }
    if (!before.equals(names.stream().filter(isListed).toList())
        || projects.get(0).config().split().isPresent()
        || !filter.tags().isEmpty()) {
      targets = Specs.select(projects, suite, filter, this::split);
      testbeds =
          testbeds.stream()
              .map(testbed -> testbed.withSplit(targets.get(0).selection().split()))
              .toList();
    }
    return true;
  }

  /** Takes in new builds of the subjects. False if only new testbeds will do. */
  boolean renew() {
    testbeds = testbeds.stream().flatMap(testbed -> testbed.withNewBuild().stream()).toList();
    return testbeds.size() == projects.size();
  }

  @Override
  public void close() {
    work.close();
  }
}
