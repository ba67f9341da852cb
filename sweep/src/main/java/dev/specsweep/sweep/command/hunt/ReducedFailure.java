package dev.specsweep.sweep.command.hunt;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/**
 * A program that fails, with what tells its bug from others.
 *
 * @param answer the reference's
 * @param kind its symptom's, less the names that the program made up
 * @param marks the rarest tokens without which it does not fail; none if the symptom names the bug
 * @param place where it crashes, if a debugger told
 */
record ReducedFailure(
    String program,
    Optional<Transcript> answer,
    Symptom symptom,
    String kind,
    List<String> marks,
    Set<String> forms,
    String place) {
  /** How many marks it has at most. */
  static final int MARKS = 2;

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");

  static ReducedFailure of(Result run, Symptom symptom, List<String> marks, String place) {
    String program = run.job().text();
    List<String> words =
        Token.in(program).stream()
            .filter(token -> token.kind() == Token.Kind.WORD)
            .map(Token::text)
            .toList();
    String kind =
        WORD.matcher(symptom.kind())
            .replaceAll(
                word ->
                    symptom.named() && Collections.frequency(words, word.group()) > 1 ? "_" : "$0");
    return new ReducedFailure(
        program,
        run.reference().map(RunResult::transcript),
        symptom,
        kind,
        marks,
        Vocabulary.formsIn(program),
        place);
  }

  /** Whether a program that has not been reduced may have this bug. */
  boolean mayExplain(Symptom other, Set<String> otherForms) {
    return symptom.kind().equals(other.kind()) && otherForms.containsAll(marks);
  }

  /** Whether two reduced programs show one bug, as nearly as can be told. */
  boolean isLike(ReducedFailure other) {
    if (!place.isEmpty() && !other.place.isEmpty()) {
      return place.equals(other.place);
    }
    return (wrongText().isPresent() && wrongText().equals(other.wrongText()))
        || (kind.equals(other.kind)
            && (other.forms.containsAll(marks)
                || forms.containsAll(other.marks)
                || marks.get(0).equals(other.marks.get(0))));
  }

  /** Its first wrong line, if that has words which only the subject can have brought in. */
  private Optional<String> wrongText() {
    if (!(symptom.judgement().cause().reason() instanceof Reason.Output output)) {
      return Optional.empty();
    }
    Set<String> own = CauseShape.words(output.got().text());
    own.removeAll(CauseShape.words(program + " " + output.want().text()));
    return Optional.of(output.got().text()).filter(text -> own.size() >= 2);
  }
}
