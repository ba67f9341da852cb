package dev.specsweep.record.causes;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.where.Where;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.Row;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The shapes of one record's rows. */
public final class CauseShapes {
  /** The shape of the rows whose wanted answer is a failure of the reference. */
  public static final String REFERENCE_FAILS = "the reference fails too";

  /** Whether the reference's run is the answer. Elsewhere a spec says that it is meant to fail. */
  private final boolean differential;

  private final Map<Judgement, String> made = new HashMap<>();

  public CauseShapes(Header header) {
    differential =
        Stream.of("suite.format", "suite.want", "cases")
                .allMatch(key -> header.values(key).isEmpty())
            && (header.version() == RecordVersion.NEWEST
                || !header.values(Header.REFERENCE).isEmpty());
  }

  public String of(Row row) {
    String shape = made.computeIfAbsent(row.judgement(), this::of);
    String name = row.spec().file().substring(row.spec().file().lastIndexOf('/') + 1);
    int dot = name.lastIndexOf('.');
    // Most shapes lack even the name's ending. Its start may have been pooled as a number.
    if (dot < 0 || !shape.contains(name.substring(dot))) {
      return shape;
    }
    return of(
        Judgement.parse(
                row.judgement().verdict(),
                row.judgement()
                    .cause()
                    .text()
                    .replaceAll(
                        "(?<![\\w{}/.-])(?:[\\w./-]*/)?" + Pattern.quote(name) + "(?!\\w)",
                        "{suite}/spec"))
            .at(row.judgement().where()));
  }

  /** Whether two rows have one verdict and one shape. */
  public boolean areAlike(Row one, Row other) {
    return one.verdict() == other.verdict() && of(one).equals(of(other));
  }

  private String of(Judgement row) {
    return row.isSkippedBySubject()
        ? row.cause().text()
        : referenceFailed(row) ? REFERENCE_FAILS : CauseShape.of(row.cause());
  }

  private boolean referenceFailed(Judgement row) {
    if (!differential || row.verdict() != Verdict.DIFF) {
      return false;
    }
    Reason reason = row.cause().reason();
    if (reason instanceof Reason.Status status) {
      return status.want() != 0;
    }
    // A status that differs is the cause, unless the subject's is 0.
    return reason instanceof Reason.WrongOutput
        && (row.where().has(Where.Aspect.EXIT)
            || (row.where().lines(Channel.STDERR).lacksAny()
                && !(reason instanceof Reason.Output output
                    && output.channel() == Channel.STDERR
                    && !(output.got().text() + output.want().text())
                        .matches("(?is).*(error|exception|traceback).*"))));
  }

  /** Whether the subject left a spec out, by the config's pattern or in the usual word. */
  public static boolean isSkip(Judgement row) {
    return row.isSkippedBySubject()
        || (row.cause().reason() instanceof Reason.Output output
            && output.got().text().startsWith(CauseShape.SKIP));
  }
}
