package dev.specsweep.sweep.command.check;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.files.Digest;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.PlatformFile;
import dev.specsweep.record.store.RecordFormat;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.command.Workspace;
import dev.specsweep.sweep.command.ledger.Ledger;
import dev.specsweep.sweep.command.ledger.SuiteDigests;
import dev.specsweep.sweep.command.ledger.SweepResult;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.BySubject;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * {@code check --save} and {@code accept --from}: a check's moves, in a file that travels between
 * machines.
 */
public final class SavedMoves {
  private static final int FORMAT = 1;
  private static final ByteSize LARGEST = ByteSize.mebibytes(64);

  /**
   * The file's JSON.
   *
   * @param sum a digest of the platform and the subjects, which shows damage
   */
  public record Saved(int moves, String platform, List<Subject> subjects, String sum) {}

  /**
   * One subject's moves. Rows are spelt as in a record.
   *
   * @param header that of the check
   * @param was the rows that the record had, and {@code now} those that the check gave
   * @param specs the digests of the specs that it ran, where the record has others
   */
  public record Subject(
      String name,
      String header,
      List<String> was,
      List<String> now,
      @OmitNull @Nullable List<String> specs) {}

  private SavedMoves() {}

  private static String sum(String platform, List<Subject> subjects) {
    return new Digest().add(platform).add(Json.line(subjects)).hex();
  }

  /**
   * The file for a check. It leaves out unstable rows. That of a preview has no header, so nothing
   * accepts it.
   */
  public static String text(Map<String, Check.Report> reports) {
    List<Subject> subjects = new ArrayList<>();
    String platform = "";
    for (Check.Report report : reports.values()) {
      platform = report.ledger().config().platform();
      SweepResult result = report.result();
      Header header = result.header();
      Set<SpecId> unstable =
          report.findings().stream()
              .filter(Check.Finding::unstable)
              .map(finding -> finding.move().spec())
              .collect(Collectors.toSet());
      List<Move> moves =
          report.findings().stream()
              .map(Check.Finding::move)
              .filter(move -> report.comparable() && !unstable.contains(move.spec()))
              .toList();
      subjects.add(
          new Subject(
              report.ledger().config().subject(),
              report.comparable() ? header.lines() : "",
              moves.stream()
                  .flatMap(
                      move ->
                          move.before().stream()
                              .map(
                                  row ->
                                      new Row(move.from().orElse(move.spec()), row)
                                          .line(header.version())))
                  .toList(),
              moves.stream()
                  .flatMap(
                      move ->
                          move.after().stream()
                              .map(row -> new Row(move.spec(), row).line(header.version())))
                  .toList(),
              result
                  .suite()
                  .map(
                      suite ->
                          suite.freshAmong(
                              result.without(unstable::contains).confirmed(),
                              report.ledger().stored()))
                  .orElse(null)));
    }

    return Json.document(new Saved(FORMAT, platform, subjects, sum(platform, subjects)));
  }

  /** Refuses to save over a file that is no earlier save. */
  public static void requireReplaceable(Path file, Caller caller) {
    String name = caller.show(file);
    String text = Files.isRegularFile(file) ? TextFiles.read(file, name, LARGEST) : "";
    if (!text.isBlank() && JsonReader.tree(text).filter(tree -> tree.has("moves")).isEmpty()) {
      throw new Fault(
          "--save: "
              + name
              + " is no file of `check --save`, and would be replaced; name another file");
    }
  }

  private static Saved read(String name, Caller caller) {
    String text = TextFiles.read(caller.resolve(name), name, LARGEST);
    if (JsonReader.tree(text).filter(tree -> tree.path("moves").asInt() > FORMAT).isPresent()) {
      throw new Fault(name + ": a later release saved it; upgrade specsweep");
    }
    return JsonReader.read(text, Saved.class)
        .filter(saved -> saved.sum.equals(sum(saved.platform, saved.subjects)))
        .orElseThrow(
            () ->
                new Fault(
                    name
                        + ": it is damaged, or is no file of `check --save`; fetch it again, or save it anew"));
  }

  /**
   * Takes each move whose row the record still has as the check saw it. The file names the
   * platform.
   */
  public static Map<String, Accept.Report> accept(
      String name, List<ConfigFile> chosen, Context context) {
    Saved saved = read(name, context.caller());
    String asked = chosen.get(0).platform();
    if (!asked.isEmpty() && !asked.equals(saved.platform)) {
      throw new Fault(
          name
              + ": it is not of the platform "
              + asked
              + "; leave out --platform and SPECSWEEP_PLATFORM, as the file names its own");
    }
    Map<String, ConfigFile> all = BySubject.index(chosen.get(0).subjects(), ConfigFile::subject);
    List<Accept.Report> reports = new ArrayList<>();
    try (Workspace workspace = new Workspace(context)) {
      Map<String, Ledger> ledgers = workspace.lock(chosen, true);
      for (Subject subject : saved.subjects) {
        if (!all.containsKey(subject.name)) {
          throw new Fault(
              name
                  + ": its subjects are not those of "
                  + chosen.get(0).name()
                  + "; name the config that was checked with -c");
        }
        Ledger ledger = ledgers.get(subject.name);
        if (ledger != null) {
          reports.add(
              draft(
                  subject,
                  name,
                  ledger.on(saved.platform.isEmpty() ? "" : platformIn(saved, name), context),
                  context));
        }
      }
      if (reports.isEmpty()) {
        throw new Fault(name + ": it has none of these subjects; leave out --subject");
      }
      if (reports.stream().allMatch(report -> report.change().moves().isEmpty())
          && !reports.stream().allMatch(Accept.Report::isWhole)) {
        throw new Fault(
            name
                + ": it is of an older record, whose rows have moved since; check again, and accept that file");
      }
      return Ledger.write(reports, Accept.Report::change, context);
    }
  }

  private static String platformIn(Saved saved, String name) {
    try {
      return PlatformFile.requireName(saved.platform);
    } catch (IllegalArgumentException e) {
      throw new Fault(name + ": " + e.getMessage(), e);
    }
  }

  private static Accept.Report draft(Subject subject, String name, Ledger ledger, Context context) {
    SweepRecord old = ledger.require();
    Optional<Header> header =
        Optional.of(subject.header)
            .filter(text -> !text.isEmpty())
            .map(text -> RecordFormat.parse(text, name).header())
            .filter(ledger::isComparable);
    if (header.isEmpty()) {
      throw new Fault(
          name
              + ": it was saved under another header than that of "
              + ledger.config().record().verdictsName()
              + "; check again with this config and record, and accept that file");
    }
    SortedMap<SpecId, Judgement> was = rowsOf(subject.was, header.get(), name);
    SortedMap<SpecId, Judgement> now = rowsOf(subject.now, header.get(), name);
    List<SpecId> outdated =
        Move.between(was, now).stream()
            .filter(
                move ->
                    !List.of(move.before(), move.after())
                        .contains(Optional.ofNullable(old.judgements().get(move.spec()))))
            .map(Move::spec)
            .toList();
    // This checkout's spec may not be the one that was checked, and then keeps its old digest.
    Optional<SuiteDigests> suite = SuiteDigests.of(ledger.config(), context);
    Set<String> fresh = Set.copyOf(Objects.requireNonNullElse(subject.specs, List.of()));
    Predicate<SpecId> confirmed =
        spec ->
            suite
                .flatMap(it -> it.of(spec))
                .filter(
                    digest ->
                        fresh.contains(digest)
                            || ledger.stored().of(spec).equals(Optional.of(digest)))
                .isPresent();
    SweepResult result =
        new SweepResult(
            header.get(),
            spec -> was.containsKey(spec) || now.containsKey(spec),
            now,
            confirmed,
            suite);
    return new Accept.Report(
        ledger.apply(result.without(Set.copyOf(outdated)::contains)), List.of(), outdated);
  }

  /** They are read as a record's are, so nothing gets in that a record could not hold. */
  private static SortedMap<SpecId, Judgement> rowsOf(
      List<String> lines, Header header, String name) {
    return RecordFormat.parse(header.lines() + String.join("\n", lines), name).judgements();
  }
}
