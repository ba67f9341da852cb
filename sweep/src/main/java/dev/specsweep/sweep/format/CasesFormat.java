package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cases.CaseNames;
import dev.specsweep.classifier.cases.CaseProtocol;
import dev.specsweep.classifier.cases.CaseTable;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.SpecSettings;
import dev.specsweep.sweep.config.SweepConfig;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Predicate;

/** The format of {@code [cases]}: one run of a file reports many cases, and each gets a row. */
public record CasesFormat(SweepConfig config, CaseProtocol protocol) implements Format {
  @Override
  public Oracle oracle() {
    return Oracle.ASSERTIONS;
  }

  @Override
  public List<Interpreter> interpreters() {
    return config.interpreters();
  }

  @Override
  public Plan forGuests(boolean hasReference) {
    return hasReference ? this : Format.super.forGuests(false);
  }

  @Override
  public boolean statesItsAnswer(SpecId spec, SuiteFiles files) {
    return true;
  }

  @Override
  public Map<String, String> inHeader() {
    return config.reference().isPresent()
        ? Map.of("cases", protocol.rule(), "reference.command", "given")
        : Map.of("cases", protocol.rule());
  }

  @Override
  public List<Scenario> scenarios(SpecId spec, SuiteFiles files) {
    boolean someAreNamed =
        config.overrides().stream().anyMatch(override -> override.namesCasesOf(spec.file()));
    return List.of(
        new Scenario() {
          @Override
          public Judgement judge(Sides answers, Classifier classifier) {
            return judgeAll(answers, classifier).file();
          }

          @Override
          public CaseTable.Rows judgeAll(Sides answers, Classifier classifier) {
            CaseTable.Rows all = rows(answers, classifier, (name, row) -> Optional.empty());
            if (!someAreNamed) {
              return all;
            }
            // What an override names depends on which cases there are.
            Predicate<SpecId> exists =
                ids(
                    spec,
                    all,
                    id ->
                        config.suite().selects(id.file())
                            && !id.file().contains("\0")
                            && files.has(id.file()));
            return rows(
                answers, classifier, (name, row) -> whyLeftOut(spec.withCase(name), row, exists));
          }

          @Override
          public Asks asks() {
            return config.reference().isPresent() ? Asks.REFERENCE_THEN_SUBJECT : Asks.SUBJECT;
          }

          private CaseTable.Rows rows(
              Sides answers,
              Classifier classifier,
              BiFunction<String, Judgement, Optional<String>> skip) {
            try {
              return new CaseTable(protocol, classifier)
                  .judge(config.reference().map(it -> answers.reference()), answers::subject, skip);
            } catch (CaseNames.TooMany e) {
              throw new Fault(spec + ": " + e.getMessage(), e);
            }
          }

          @Override
          public Optional<String> lastCase(Transcript run, Classifier classifier) {
            try {
              return new CaseTable(protocol, classifier).last(run);
            } catch (CaseNames.TooMany e) {
              return Optional.empty();
            }
          }
        });
  }

  /** The ids that exist, as far as one file's run can tell. Another file may have any case. */
  public static Predicate<SpecId> ids(SpecId file, CaseTable.Rows rows, Predicate<SpecId> files) {
    return id ->
        (id.isCase() && id.wholeFile().equals(file))
            ? rows.cases().containsKey(id.caseName())
            : files.test(id.wholeFile());
  }

  /** A file that is flaky as a whole is judged in full, so that the log can say what it did. */
  private Optional<String> whyLeftOut(SpecId id, Judgement row, Predicate<SpecId> exists) {
    SpecSettings settings = config.settingsOf(id, exists);
    return settings
        .skip()
        .or(
            () ->
                settings
                    .flaky()
                    .filter(why -> config.settingsOf(id.wholeFile(), exists).flaky().isEmpty())
                    .flatMap(flaky -> flaky.causeFor(row)));
  }
}
