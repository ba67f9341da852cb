package dev.specsweep.record.causes;

import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.SealedFile;
import dev.specsweep.record.log.StateFolder;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.store.SweepRecord;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;

/**
 * The obstacles of some specs, as the state folder keeps them.
 *
 * @param inputs a digest of all that they depend on
 * @param byFile whether a file's cases are its pieces. Otherwise each spec was cut
 */
public record Survey(String inputs, boolean byFile, NavigableMap<SpecId, Answer> answers) {
  private static final RecordVersion VERSION = RecordVersion.NEWEST;

  /** The row of a whole spec, and what lies in its way. */
  public record Answer(Row row, List<Obstacle> obstacles) {
    /** The one that the row itself tells of. */
    public Optional<Obstacle> first(CauseShapes shapes) {
      return obstacles.stream().filter(one -> shapes.areAlike(one.row(), row)).findFirst();
    }
  }

  /** Empty if there is none, or it is damaged. */
  public static Optional<Survey> read(StateFolder state) {
    return SealedFile.read(state.obstacles()).map(OsText::decode).flatMap(Survey::parse);
  }

  public void write(StateFolder state) {
    state.prepare("");
    SealedFile.write(state.obstacles(), OsText.encode(text()));
  }

  /** A line for each spec, and an indented one for each of its obstacles. */
  public String text() {
    StringBuilder text = new StringBuilder(inputs + "\t" + byFile + "\n");
    for (Answer answer : answers.values()) {
      text.append(answer.row.line(VERSION)).append('\n');
      answer.obstacles.forEach(
          one ->
              text.append(
                      String.join(
                          "\t",
                          "",
                          Integer.toString(one.line()),
                          Escapes.escape(one.place()),
                          Escapes.escape(one.program()),
                          one.row().line(VERSION)))
                  .append('\n'));
    }
    return text.toString();
  }

  public static Optional<Survey> parse(String text) {
    try {
      String[] lines = text.split("\n", 0);
      String[] head = lines[0].split("\t", 2);
      Survey survey = new Survey(head[0], Boolean.parseBoolean(head[1]), new TreeMap<>());
      List<Obstacle> open = new ArrayList<>();
      for (String line : Arrays.asList(lines).subList(1, lines.length)) {
        if (line.startsWith("\t")) {
          String[] fields = line.split("\t", 5);
          open.add(
              new Obstacle(
                  Row.parse(fields[4], VERSION),
                  Escapes.unescape(fields[2]),
                  Escapes.unescape(fields[3]),
                  Integer.parseInt(fields[1])));
        } else {
          Row row = Row.parse(line, VERSION);
          open = new ArrayList<>();
          survey.answers.put(row.spec(), new Answer(row, open));
        }
      }
      return Optional.of(survey);
    } catch (IllegalArgumentException | IndexOutOfBoundsException e) {
      return Optional.empty();
    }
  }

  /** Whether each spec had the row that a record gives it. */
  public boolean isOf(SweepRecord record) {
    return answers.values().stream()
        .allMatch(
            answer -> answer.row.judgement().equals(record.judgements().get(answer.row.spec())));
  }
}
