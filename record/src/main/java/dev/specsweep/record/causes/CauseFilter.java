package dev.specsweep.record.causes;

import static java.util.stream.Collectors.joining;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * {@code --cause}: the failing rows whose cause or shape holds a text, in any case. It may be
 * copied from what is printed.
 */
public final class CauseFilter {
  private final Pattern part;
  private final SweepRecord record;
  private final CauseShapes shapes;
  private final Map<SpecId, Survey.Answer> answers;

  /** The state may have what {@code causes --deep} found behind a row, which then counts too. */
  public CauseFilter(String text, SweepRecord record, Optional<StateFolder> state) {
    this.part =
        Pattern.compile(
            Stream.of(text.split(CauseGroup.ANY_WORD, -1))
                .map(Pattern::quote)
                .collect(joining("\\w+")),
            Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CHARACTER_CLASS);
    this.record = record;
    this.shapes = new CauseShapes(record.header());
    this.answers = state.flatMap(Survey::read).map(Survey::answers).orElseGet(TreeMap::new);
  }

  public List<Row> rows() {
    return rows(answer -> answer.obstacles().stream());
  }

  /** Only those whose first error it is. */
  public List<Row> firstErrors() {
    return rows(answer -> answer.first(shapes).stream());
  }

  private List<Row> rows(Function<Survey.Answer, Stream<Obstacle>> counted) {
    return record.leaves().stream()
        .filter(row -> !row.judgement().isMatch())
        .filter(
            row ->
                Stream.concat(
                        Stream.of(Obstacle.of(row)),
                        Stream.ofNullable(answers.get(row.spec()))
                            .filter(answer -> answer.row().equals(row))
                            .flatMap(counted))
                    .anyMatch(this::holds))
        .toList();
  }

  private boolean holds(Obstacle one) {
    return Stream.of(one.row().judgement().cause().text(), one.shape(shapes))
        .map(said -> one.row().verdict() + " " + said)
        .anyMatch(said -> part.matcher(said).find() || part.matcher(Escapes.escape(said)).find());
  }

  public static Fault noneHas(String text) {
    return new Fault(
        "--cause: no selected spec has \""
            + Escapes.escape(text)
            + "\" in its recorded cause; `specsweep causes` lists those");
  }
}
