package dev.specsweep.sweep.command;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.toCollection;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.match.ExpectedText;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.files.SealedFile;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.KnownGaps;
import dev.specsweep.sweep.config.SweepConfig;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.exec.Job;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.format.Format;
import dev.specsweep.sweep.format.SuiteFiles;
import dev.specsweep.sweep.format.expect.Blessing;
import dev.specsweep.sweep.format.expect.Expect;
import dev.specsweep.sweep.format.expect.Sidecars;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.results.ReferenceHealth;
import dev.specsweep.sweep.schedule.Engine;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SpecFilter;
import dev.specsweep.sweep.testbed.Testbed;
import dev.specsweep.sweep.text.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** {@code bless}: stores the reference's answers, or the subject's, beside the specs. */
public final class Bless {
  /**
   * What came of it.
   *
   * @param changed the sidecars that were written or removed
   * @param replaced those of them that were there before
   * @param unanswered the specs on which the interpreter gave no answer, and why
   */
  public record Report(
      int blessed,
      List<String> changed,
      List<String> replaced,
      SortedMap<SpecId, Judgement> unanswered) {}

  /**
   * One spec's sidecars, which wait on disk.
   *
   * @param files by their names in the suite; an empty one must not exist
   */
  private record Draft(Map<String, Optional<Path>> files, String digest) {}

  /** Whose answers are stored. */
  public enum From {
    REFERENCE,
    SUBJECT
  }

  /** A change to a sidecar. A text is empty where there is no file. */
  public record Edit(String name, Optional<String> before, Optional<String> after) {}

  private static final String NOTHING_TO_BLESS =
      "its specs hold their own answers, so there is nothing to bless; use `specsweep run`";

  private static final String OWN = "blessed";

  private final Testbed testbed;
  private final boolean isExpect;
  private final Blessing blessing;
  private final Path drafted;
  private final ReferenceHealth health;
  private final SortedMap<SpecId, Judgement> rows = new TreeMap<>();
  private final SortedMap<SpecId, Draft> drafts = new TreeMap<>();

  private int written;
  private boolean anySucceeded;

  private Bless(Testbed testbed, Blessing blessing, boolean isExpect, Path drafted) {
    this.isExpect = isExpect;
    this.drafted = drafted;
    this.testbed = testbed;
    this.blessing = blessing;
    this.health = new ReferenceHealth(testbed.project().format());
  }

  public static Report run(
      Project given, SpecFilter filter, From from, Context context, Consumer<Edit> shown) {
    SweepConfig config = given.config();
    Interpreter source = from == From.SUBJECT ? config.subject() : config.requireReference();
    if (given.format().oracle() == Format.Oracle.ASSERTIONS) {
      throw config.cases().isPresent()
          ? config.file().bad("cases", NOTHING_TO_BLESS)
          : config.file().bad("suite", "format", NOTHING_TO_BLESS);
    }
    Blessing blessing =
        new Blessing(
            source,
            new Sidecars(config),
            config.expect(),
            given.format() instanceof Expect expect ? Optional.of(expect) : Optional.empty());
    Project project = new Project(given.caller(), config, blessing);
    try (Workspace workspace = new Workspace(context)) {
      Testbed testbed = workspace.prepare(List.of(project), filter).get(0);
      Bless bless =
          new Bless(
              testbed,
              blessing,
              given.format() instanceof Expect,
              workspace.work().place("drafts"));
      bless.requireOwnSidecars(testbed.selection().all());
      bless.ask(testbed.selection(), workspace.engine());
      return bless.store(testbed.suite().listing(), shown);
    }
  }

  private void ask(Selection selection, Engine engine) {
    engine.run(
        "",
        Job.of(selection.specs(), testbed).stream()
            .filter(
                job ->
                    job.settings().skip().isEmpty()
                        && job.settings().flaky().isEmpty()
                        && job.settings().want().isEmpty())
            .toList(),
        this::note);
    boolean allAlike = drafts.values().stream().map(Draft::digest).distinct().count() == 1;
    if (testbed.project().reference().isPresent()) {
      health.requireSomethingCompared(testbed, engine);
    } else if (allAlike
        && !anySucceeded
        && selection.full()
        && drafts.size() >= ReferenceHealth.SEVERAL) {
      throw new Fault(
          "the subject failed on every spec, and with the same answer, so nothing is blessed; see why with `specsweep show "
              + drafts.firstKey()
              + "`");
    } else {
      keepAnswersOfKnownGaps();
    }
    if (allAlike
        && health.state().warning().isPresent()
        && rows.size() >= ReferenceHealth.SEVERAL) {
      // Its messages differ, but are not stored, and any broken subject would match the rest.
      throw new Fault(
          "the reference failed on every spec with the same answer, so nothing is blessed; check its command and version\n"
              + health.state().example());
    }
    if (blessing.from().isReference() || (allAlike && !anySucceeded)) {
      refuseAnswersToNothing(allAlike, engine);
    }
    engine.run(
        "making sure that the answers hold",
        Job.of(List.copyOf(drafts.keySet()), testbed),
        this::confirm);
    testbed.inputs().files().requireHeld(testbed.context().warn());
  }

  /**
   * An interpreter that only prints its usage says the same for an empty program. That is tried
   * where an answer would replace another, and where all specs give one answer that is not silence.
   */
  private void refuseAnswersToNothing(boolean allAlike, Engine engine) {
    Listing suite = testbed.suite().listing();
    List<Job> empty = new ArrayList<>();
    drafts.forEach(
        (spec, draft) -> {
          boolean isSilence =
              draft.files.values().stream()
                  .flatMap(Optional::stream)
                  .allMatch(text -> text.toFile().length() == 0);
          if ((allAlike && !isSilence)
              || draft.files.entrySet().stream()
                  .anyMatch(
                      file ->
                          Files.exists(suite.path(file.getKey()))
                              && changes(suite.path(file.getKey()), file.getValue()))) {
            empty.add(Job.of(spec, testbed).ofNothing());
          }
        });
    engine.run(
        "trying an empty program",
        empty,
        result -> {
          if (rowOf(result).isMatch()
              && digest(result.spec(), describe(result))
                  .equals(requireNonNull(drafts.get(result.spec())).digest)) {
            refuse(
                result.spec(),
                "the "
                    + (blessing.from().isReference() ? "reference" : "subject")
                    + " says the same for an empty program; check its command, or write the sidecars by hand");
          }
        });
  }

  private static boolean changes(Path file, Optional<Path> draft) {
    return draft
        .map(text -> !TextFiles.areSame(text, file))
        .orElseGet(() -> Files.exists(file, NOFOLLOW_LINKS));
  }

  private void keepAnswersOfKnownGaps() {
    KnownGaps known =
        KnownGaps.among(testbed.config().overrides(), testbed.selection()::exists)
            .and(testbed.project().statedGaps(testbed.selection()));
    List.copyOf(drafts.keySet()).stream()
        .filter(spec -> known.reasonFor(spec).isPresent())
        .forEach(spec -> refuse(spec, "it is a known gap, so this answer is a wrong one"));
  }

  private void refuse(SpecId spec, String why) {
    drafts.remove(spec);
    rows.put(spec, testbed.classifier().judgement(Verdict.SKIP, new Reason.Stated(why)));
  }

  private Report store(Listing suite, Consumer<Edit> shown) {
    SortedMap<String, Optional<Path>> files = new TreeMap<>();
    drafts.values().forEach(draft -> files.putAll(draft.files));
    requireOwnNames(files.keySet(), suite);
    Map<Path, Optional<Path>> changes = new LinkedHashMap<>();
    List<String> changed = new ArrayList<>();
    List<String> replaced = new ArrayList<>();
    files.forEach(
        (name, draft) -> {
          Path file = suite.path(name);
          if (changes(file, draft)) {
            changes.put(file, draft);
            changed.add(name);
            if (Files.exists(file, NOFOLLOW_LINKS)) {
              replaced.add(name);
            }
          }
        });
    Set<String> own = ownSidecars();
    if (!isExpect) {
      requireOwn(
          replaced.stream().filter(name -> !own.contains(stamp(name, suite.path(name)))).toList());
    }
    for (String name : changed) {
      Path file = suite.path(name);
      shown.accept(
          new Edit(
              name,
              Optional.of(file).filter(Files::exists).map(TextFiles::bytes),
              requireNonNull(changes.get(file)).map(TextFiles::bytes)));
    }
    testbed
        .context()
        .interrupt()
        .commit(
            () -> {
              changes.keySet().forEach(file -> Folders.create(requireNonNull(file.getParent())));
              if (!isExpect) {
                files.forEach((name, draft) -> draft.ifPresent(text -> own.add(stamp(name, text))));
                SealedFile.write(
                    testbed.project().state().prepareOwn(OWN),
                    OsText.encode(String.join("\n", own)));
              }
              TextFiles.replace(
                  changes.keySet(),
                  file -> requireNonNull(changes.get(file)).map(TextFiles::bytes));
            });
    rows.keySet().removeAll(drafts.keySet());
    rows.values().removeIf(Blessing.AS_STATED::equals);
    return new Report(drafts.size(), changed, replaced, rows);
  }

  /** The stamps of the sidecars that it wrote while the suite was not yet of the expect format. */
  private Set<String> ownSidecars() {
    return SealedFile.read(testbed.project().state().prepareOwn(OWN)).stream()
        .flatMap(bytes -> Lines.of(OsText.decode(bytes)))
        .collect(toCollection(TreeSet::new));
  }

  private static String stamp(String name, Path content) {
    return new Digest()
        .add(name)
        .add(Files.isRegularFile(content) ? Checksum.ofAll(content) : "")
        .hex();
  }

  /** Only the expect format says that a file with a sidecar's name is one, and no fixture. */
  private static void requireOwn(List<String> strangers) {
    Words.listed(
            "nothing is blessed, since files that may be fixtures would be replaced or deleted; rename them, or if they are answers, set format = \"expect\" under [suite]",
            strangers.stream().map(Escapes::escape).toList())
        .ifPresent(
            message -> {
              throw new Fault(message);
            });
  }

  /** Where the file system ignores case, a new sidecar could replace a file of another name. */
  private static void requireOwnNames(Set<String> sidecars, Listing suite) {
    if (!suite.ignoresCase()) {
      return;
    }
    Map<String, String> spellings = new HashMap<>();
    suite.entries().keySet().forEach(name -> spellings.put(OsText.folded(name), name));
    for (String sidecar : sidecars) {
      for (Path path = OsText.path(sidecar); path != null; path = path.getParent()) {
        String name = OsText.of(path);
        String other = spellings.putIfAbsent(OsText.folded(name), name);
        if (other != null && !other.equals(name)) {
          throw new Fault(
              Escapes.escape(name)
                  + " and "
                  + Escapes.escape(other)
                  + " are one name to this file system, so nothing is blessed; rename one, or its spec");
        }
      }
    }
  }

  private void requireOwnSidecars(List<SpecId> specs) {
    Map<String, SpecId> byStem = new HashMap<>();
    for (SpecId spec : specs) {
      SpecId other =
          byStem.put(
              blessing.sidecars().nameOf(Channel.STDOUT, spec, testbed.files(Map.of())), spec);
      if (other != null) {
        throw new Fault(
            other + " and " + spec + " would share their sidecars; rename or exclude one");
      }
    }
  }

  /**
   * The row of a spec, which is a MATCH if one scenario has a new answer and the others allow it.
   */
  private Judgement rowOf(Result result) {
    List<Judgement> each =
        result.byScenario().stream()
            .map(Result::judgement)
            .filter(row -> !row.equals(Blessing.AS_STATED))
            .toList();
    Judgement row =
        each.stream()
            .filter(one -> !one.isMatch())
            .findFirst()
            .orElse(each.isEmpty() ? Blessing.AS_STATED : Judgement.MATCH);
    return row.isMatch()
            && result.byScenario().stream().anyMatch(one -> contradicts(one, describe(result)))
        ? testbed
            .classifier()
            .judgement(
                Verdict.SKIP,
                new Reason.Stated(
                    "its scenarios answer differently, and share a sidecar; put {scenario} in its place"))
        : row;
  }

  /** One that does as stated needs only that its sidecars stay as they are. */
  private boolean contradicts(Result scenario, Map<String, Optional<String>> texts) {
    return !scenario.evidence().isEmpty()
        && describeOne(scenario).entrySet().stream()
            .anyMatch(
                own -> {
                  Optional<String> text = texts.getOrDefault(own.getKey(), own.getValue());
                  return !text.equals(own.getValue())
                      && (scenario.judgement().isMatch()
                          || !text.equals(filesOf(scenario).read(own.getKey())));
                });
  }

  private static Stream<Result> answers(Result result) {
    return result.byScenario().stream().filter(one -> one.judgement().isMatch());
  }

  private SuiteFiles filesOf(Result scenario) {
    return testbed.files(Map.of()).under(scenario.ranAs().settings());
  }

  private Map<String, Optional<String>> describe(Result result) {
    Map<String, Optional<String>> texts = new LinkedHashMap<>();
    answers(result).forEach(one -> texts.putAll(describeOne(one)));
    return texts;
  }

  private Map<String, Optional<String>> describeOne(Result scenario) {
    return blessing
        .sidecars()
        .describe(
            scenario.spec(),
            scenario.evidence().get(0).transcript(),
            scenario.classifier().rules(),
            filesOf(scenario));
  }

  /** It leaves out the spec's own path, which a complaint about the command line may quote. */
  private static String digest(SpecId spec, Map<String, Optional<String>> texts) {
    Digest digest = new Digest();
    texts.values().stream()
        .flatMap(Optional::stream)
        .forEach(text -> digest.add(text.replace(spec.file(), "")));
    return digest.hex();
  }

  private void note(Result result) {
    health.note(result);
    // An answer that is not to be stored still shows that the interpreter ran.
    if (result.judgement().cause().reason() instanceof Reason.Stated) {
      health.note(Judgement.MATCH);
    }
    anySucceeded |= result.subjectSucceeded();
    Judgement row = rowOf(result);
    rows.put(result.spec(), row);
    if (row.isMatch()) {
      Map<String, Optional<String>> texts = describe(result);
      Optional<String> secret =
          texts.values().stream()
              .flatMap(Optional::stream)
              .flatMap(text -> testbed.classifier().redactor().variableIn(text).stream())
              .findFirst();
      if (secret.isPresent()) {
        refuse(
            result.spec(),
            "its answer holds "
                + secret.get()
                + ", which may be a secret; mask it, or move it to env.set");
        return;
      }
      Map<String, Optional<Path>> files = new HashMap<>();
      texts.forEach((name, text) -> files.put(name, text.map(this::setAside)));
      drafts.put(result.spec(), new Draft(files, digest(result.spec(), texts)));
    }
  }

  private Path setAside(String text) {
    Path file = Folders.create(drafted).resolve(Integer.toString(++written));
    TextFiles.write(file, text);
    return file;
  }

  /**
   * Whether a second run gave the answer again, as far as the rules tell two apart. A judge is
   * taken to accept it.
   */
  private boolean holds(Draft draft, Result again) {
    Map<String, Optional<String>> texts = describe(again);
    answers(again).forEach(one -> keepWhatFits(draft, one, texts));
    return digest(again.spec(), texts).equals(draft.digest);
  }

  private void keepWhatFits(Draft draft, Result again, Map<String, Optional<String>> texts) {
    CompareRules rules = again.classifier().rules();
    for (Channel channel : rules.channels()) {
      String name =
          channel == Channel.STDOUT
                  || (rules.streams().contains(channel)
                      && !again.evidence().get(0).transcript().text(channel).isEmpty())
              ? blessing.sidecars().nameOf(channel, again.spec(), filesOf(again))
              : "";
      Optional<String> first =
          draft.files.getOrDefault(name, Optional.empty()).map(TextFiles::bytes);
      Optional<String> second = texts.getOrDefault(name, Optional.empty());
      if (first.isPresent()
          && second.isPresent()
          && ((channel == Channel.STDOUT && rules.judge().isPresent())
              || rules
                  .fit(
                      channel,
                      ExpectedText.exactly(rules.normal(channel, first.get())),
                      rules.normal(channel, second.get()))
                  .isEqual())) {
        texts.put(name, first);
      }
    }
  }

  private void confirm(Result again) {
    if (!rowOf(again).isMatch() || !holds(requireNonNull(drafts.get(again.spec())), again)) {
      refuse(again.spec(), "its answer varies from run to run; mask that part under [compare]");
    }
  }
}
