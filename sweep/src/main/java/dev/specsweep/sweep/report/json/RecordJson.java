package dev.specsweep.sweep.report.json;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.record.causes.CauseGroup;
import dev.specsweep.record.causes.Obstacle;
import dev.specsweep.record.diff.Move;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.command.deep.Deep;
import dev.specsweep.sweep.command.deep.DeepCause;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Rows and moves as JSON, and the results of the commands that read records. */
public final class RecordJson {
  private RecordJson() {}

  /** A judgement. */
  public record Judged(String verdict, String cause, @OmitNull @Nullable String where) {
    public static Judged of(Judgement row) {
      return new Judged(
          row.verdict().name(),
          row.cause().text(),
          row.where().isEmpty() ? null : row.where().toString());
    }

    static @Nullable Judged of(Optional<Judgement> row) {
      return row.map(Judged::of).orElse(null);
    }
  }

  /** A move. */
  public record Moved(
      String spec,
      String kind,
      @Nullable Judged old,
      @JsonProperty("new") @Nullable Judged now,
      @OmitNull @Nullable String direction,
      @OmitNull @Nullable String why) {
    static Moved of(Move move) {
      return new Moved(
          move.spec().name(),
          move.kind().label(),
          Judged.of(move.before()),
          Judged.of(move.after()),
          move.kind() == Move.Kind.CHANGED ? move.direction().label() : null,
          move.why().orElse(null));
    }
  }

  /**
   * A spec and its cause. {@code causes --deep} adds a part of the spec that shows it, and its
   * line.
   */
  public record Example(
      String spec,
      String cause,
      @OmitNull @Nullable String program,
      @OmitNull @Nullable Integer line) {
    static Example of(SpecId spec, Judgement row) {
      return new Example(spec.name(), row.cause().text(), null, null);
    }

    static Example of(Obstacle one) {
      return new Example(
          one.row().spec().name(),
          one.row().judgement().cause().text(),
          one.program().isEmpty() ? null : one.program(),
          one.line() == 0 ? null : one.line());
    }
  }

  /** {@code diff}. */
  public record Diffed(
      boolean comparable,
      List<Moved> fixed,
      List<Moved> regressed,
      List<Moved> changed,
      @JsonProperty("new") List<Moved> added,
      List<Moved> gone,
      @OmitNull @Nullable List<Moved> renamed) {
    public static Diffed of(List<Move> moves, boolean comparable) {
      Function<Move.Kind, List<Moved>> some =
          kind -> moves.stream().filter(move -> move.kind() == kind).map(Moved::of).toList();
      return new Diffed(
          comparable,
          some.apply(Move.Kind.FIXED),
          some.apply(Move.Kind.REGRESSED),
          some.apply(Move.Kind.CHANGED),
          some.apply(Move.Kind.NEW),
          some.apply(Move.Kind.GONE),
          some.apply(Move.Kind.RENAMED).isEmpty() ? null : some.apply(Move.Kind.RENAMED));
    }
  }

  /** {@code merge-record}. */
  public record Merged(boolean ok, List<String> conflicts) {}

  /** {@code report}. */
  public record Reported(List<String> written) {}

  /** {@code causes}. */
  public record Ranked(int rows, List<Shape> causes, @OmitNull @Nullable Integer left) {
    public static Ranked of(List<CauseGroup> all, int top) {
      return new Ranked(
          CauseGroup.rowsIn(all), all.stream().limit(top).map(Shape::of).toList(), null);
    }

    public static Ranked of(Deep.Report report, int top) {
      return new Ranked(
          report.specs(),
          report.causes().stream().limit(top).map(Shape::of).toList(),
          report.left());
    }
  }

  /** One of its causes. */
  public record Shape(
      String verdict,
      String shape,
      int files,
      List<Group> groups,
      Example example,
      List<String> specs,
      @OmitNull @Nullable String known,
      @OmitNull @Nullable List<String> blocks,
      @OmitNull @Nullable List<String> unlocks,
      @OmitNull @Nullable List<DeepCause.Companion> together) {
    static Shape of(CauseGroup cause) {
      return of(
          cause,
          cause.rows().stream().map(Row::spec).toList(),
          Example.of(cause.example().spec(), cause.example().judgement()),
          null);
    }

    static Shape of(DeepCause cause) {
      return of(cause.group(), cause.first(), Example.of(cause.example()), cause);
    }

    private static Shape of(
        CauseGroup cause, List<SpecId> specs, Example example, @Nullable DeepCause deep) {
      return new Shape(
          cause.verdict().name(),
          cause.shape(),
          specs.size(),
          cause.groups().stream()
              .map(group -> new Group(group.getKey(), group.getValue()))
              .toList(),
          example,
          names(specs),
          cause.known().isEmpty() ? null : cause.known(),
          deep == null ? null : names(deep.blocks()),
          deep == null ? null : names(deep.unlocks()),
          deep == null ? null : deep.together());
    }

    private static List<String> names(List<SpecId> specs) {
      return specs.stream().map(SpecId::name).toList();
    }
  }

  /** How many of a cause's rows one group has. */
  public record Group(String group, int files) {}
}
