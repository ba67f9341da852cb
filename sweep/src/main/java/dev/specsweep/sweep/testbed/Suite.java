package dev.specsweep.sweep.testbed;

import static java.util.Objects.requireNonNull;

import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.inputs.ReadListener;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.testbed.sandbox.Sandboxes;
import dev.specsweep.sweep.testbed.tree.FixtureTree;
import dev.specsweep.sweep.testbed.tree.KeptTree;
import dev.specsweep.sweep.testbed.tree.LinkCopies;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * The user's suite as one command has it: listed, with each subject's specs selected, and copied
 * into the tree that runs see. The copy of a large one is kept for the next command.
 */
public final class Suite {
  private final WorkFolder work;
  private final List<Project> projects;
  private final SweepConfig config;
  private final SpecFilter filter;
  private final Context context;
  private final ReadListener listener;
  private final Splitter splitter;
  private final SuiteEdits edits;
  private final Map<String, String> formatFiles = new HashMap<>();
  private Listing listing;
  private Map<String, Selection> selections;
  private Optional<KeptTree> kept = Optional.empty();
  private @Nullable FixtureTree tree;

  /** Lists the suite, and selects from it. */
  public Suite(
      WorkFolder work,
      List<Project> projects,
      SpecFilter filter,
      Context context,
      ReadListener listener) {
    this.work = work;
    this.projects = projects;
    this.config = projects.get(0).config();
    this.filter = filter;
    this.context = context;
    this.listener = listener;
    this.splitter = new Splitter(projects.get(0), context, listener);
    this.edits = new SuiteEdits(this::list, context);
    this.listing = list();
    if (listing.ignoresCase()) {
      TrackedNames.check(listing, config.suite().exclude(), context);
    }
    this.selections = Specs.select(projects, listing, filter, splitter);
    projects.forEach(project -> formatFiles.putAll(project.format().treeFiles()));
  }

  private Listing list() {
    return Listing.ofSuite(projects.get(0).config(), listener::entersSuiteFolder);
  }

  public Listing listing() {
    return listing;
  }

  public SpecFilter filter() {
    return filter;
  }

  public Selection selectionFor(Project project) {
    return requireNonNull(selections.get(project.name()));
  }

  /** The copy, once it has been made. */
  public FixtureTree tree() {
    return requireNonNull(tree);
  }

  /** Whether runs see more than the user's own files. */
  public boolean hasAdditions() {
    return config.suite().overlay().isPresent()
        || config.suite().setup().isPresent()
        || !formatFiles.isEmpty();
  }

  /**
   * Has the copy outlast this command, if it is large. Runs as another user own the tree, and a
   * setup sees its real path.
   */
  public void keep() {
    if (config.sandbox().user().isEmpty()) {
      kept =
          KeptTree.take(
              config.file().state(),
              listing,
              work,
              () ->
                  config.suite().setup().isEmpty()
                      && projects.stream()
                          .allMatch(project -> Sandboxes.allPrivate(work, project.config())));
      kept.ifPresent(it -> work.beforeClosing(it::close));
    }
  }

  /**
   * Copies the suite, the format's own files and the overlay.
   *
   * @return false if the suite was edited meanwhile. It has then been listed again, once it was
   *     still
   */
  public boolean copy() {
    Optional<String> edited;
    try {
      LinkCopies.Rules links = LinkCopies.Rules.of(config, work.path());
      tree =
          kept.isPresent()
              ? kept.get().update(layers(), links, context.interrupt())
              : FixtureTree.build(work.tree(), layers(), links, context.interrupt());
      edited = tree.wasUpToDate() ? Optional.empty() : edits.since(listing);
    } catch (Fault e) {
      // A file that could not be copied may just have gone.
      edited = Optional.of(edits.since(listing).orElseThrow(() -> e));
    }
    if (edited.isPresent()) {
      listing = edits.onceStill(listing.root(), edited.get());
      selections = Specs.select(projects, listing, filter, splitter);
    }
    return edited.isEmpty();
  }

  private List<Listing> layers() {
    List<Listing> layers = new ArrayList<>(List.of(listing));
    if (!formatFiles.isEmpty()) {
      Path own = Folders.create(work.place("format"));
      formatFiles.forEach(
          (name, text) -> Folders.writeForAll(own.resolve(name), OsText.encode(text)));
      layers.add(Listing.of(own, Set.of()));
    }
    config.suite().overlay().ifPresent(overlay -> layers.add(Listing.of(overlay, Set.of())));
    return layers;
  }

  /** Makes one more copy, with the setup run in it, in a folder that outlasts the command. */
  public void copyTo(Path folder, Commands commands) {
    new SetupRunner(work, config, commands, context.interrupt())
        .setUp(
            FixtureTree.build(
                folder,
                layers(),
                LinkCopies.Rules.of(config, work.path(), folder),
                context.interrupt()));
  }

  /**
   * Takes in changes to some files, and to what they are split into. No run may be using the tree.
   *
   * @return false if only a new copy will do
   */
  public boolean refresh(Set<String> names) {
    // After a rename that changes only case, the file system may still find the old name.
    if (names.stream().map(OsText::folded).distinct().count() < names.size()) {
      return false;
    }
    Predicate<String> isListed = listing.entries()::containsKey;
    List<String> before = names.stream().filter(isListed).toList();
    if (!names.isEmpty()
        && !(config.suite().setup().isEmpty()
            && names.stream().allMatch(listing::refresh)
            && tree().refresh(listing, names))) {
      return false;
    }
    if (!before.equals(names.stream().filter(isListed).toList())
        || config.cutsFiles()
        || (!names.isEmpty() && !filter.tags().isEmpty())) {
      selections = Specs.select(projects, listing, filter, splitter);
    }
    return true;
  }
}
