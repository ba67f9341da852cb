package dev.specsweep.classifier.cases;

import com.github.benmanes.caffeine.cache.Cache;
import dev.specsweep.classifier.cause.Channel;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.classifier.text.UserPattern;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedSet;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How a run reports its cases: the config's {@code [cases]} table. */
public sealed interface CaseProtocol {
  Channel stream();

  /**
   * Reads a report.
   *
   * @param other the run's other stream
   * @param known what lines of the other side's report were found to say, which most of this one's
   *     repeat
   * @throws CaseNames.TooMany past the limit
   */
  CaseReport read(String text, String other, Cache<String, CaseReport.Case> known);

  /**
   * The lines that {@link #read} passed over, though they seem to hold a result after other output.
   * They cannot be told from prose, so they get no row.
   */
  Stream<String> glued(String text, CaseReport report, Cache<String, CaseReport.Case> known);

  /** Whether the result in such a line is a failure that nothing else would show. */
  default boolean hidesAFailure(String glued) {
    return false;
  }

  /** The settings, for the record's header. The spelling is part of the record's format. */
  String rule();

  /** The Test Anything Protocol. */
  record Tap(Channel stream) implements CaseProtocol {
    private static final Pattern GLUED = Pattern.compile("(?! *+(?:#|(?:not )?ok\\b)).+?ok \\d");

    @Override
    public CaseReport read(String text, String other, Cache<String, CaseReport.Case> known) {
      return new TapReader(other).read(text);
    }

    /** A plan that was kept shows that no result was lost. */
    @Override
    public Stream<String> glued(
        String text, CaseReport report, Cache<String, CaseReport.Case> known) {
      return report.end() instanceof CaseReport.Finished
          ? Stream.empty()
          : text.lines().filter(line -> GLUED.matcher(line).lookingAt());
    }

    @Override
    public String rule() {
      return "tap on " + stream.label();
    }
  }

  /**
   * A line for each case, which a pattern takes apart by its groups {@code result}, {@code name}
   * and {@code message}.
   */
  record ByPattern(
      Channel stream, UserPattern pattern, SortedSet<String> pass, SortedSet<String> skip)
      implements CaseProtocol {
    @Override
    public CaseReport read(String text, String other, Cache<String, CaseReport.Case> known) {
      int result = pattern.indexOf("result");
      int name = pattern.indexOf("name");
      int message = pattern.indexOf("message");
      List<CaseReport.Case> cases = new ArrayList<>();
      Function<String, CaseReport.@Nullable Case> parse =
          line ->
              pattern
                  .first(line)
                  .map(UserPattern.Match::groups)
                  .map(
                      groups -> {
                        String word = groups.get(result);
                        CaseReport.State state =
                            pass.contains(word)
                                ? CaseReport.State.PASSED
                                : skip.contains(word)
                                    ? CaseReport.State.SKIPPED
                                    : CaseReport.State.FAILED;
                        String said = message < 0 ? "" : groups.get(message).strip();
                        return new CaseReport.Case(
                            groups.get(name),
                            0,
                            state,
                            said.isEmpty() ? (state == CaseReport.State.FAILED ? word : "") : said);
                      })
                  .orElse(null);
      Lines.of(text)
          .map(line -> known.get(line, parse))
          .filter(Objects::nonNull)
          .forEach(
              one -> {
                cases.add(one);
                CaseNames.requireFew(cases.size());
              });
      return new CaseReport(cases, new CaseReport.Unstated());
    }

    @Override
    public Stream<String> glued(
        String text, CaseReport report, Cache<String, CaseReport.Case> known) {
      return pattern.withoutCaret().stream()
          .flatMap(
              anywhere ->
                  Lines.of(text)
                      .filter(
                          line -> known.getIfPresent(line) == null && anywhere.isFoundIn(line)));
    }

    @Override
    public boolean hidesAFailure(String glued) {
      return pattern
          .withoutCaret()
          .flatMap(anywhere -> anywhere.first(glued))
          .map(match -> match.groups().get(pattern.indexOf("result")))
          .filter(result -> !pass.contains(result) && !skip.contains(result))
          .isPresent();
    }

    @Override
    public String rule() {
      return stream.label() + " pass=" + pass + " skip=" + skip + " " + pattern;
    }
  }
}
