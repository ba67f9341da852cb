package dev.specsweep.sweep.command.hunt;

import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.cause.Reason;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Lines;
import dev.specsweep.record.causes.CauseShape;
import dev.specsweep.sweep.exec.Result;
import dev.specsweep.sweep.exec.RunResult;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A program that fails, with what tells its bug from others.
 *
 * @param answer the reference's
 * @param kind its symptom's, less the names that the program made up
 * @param marks the rarest tokens without which it does not fail; none if the symptom names the bug
 * @param place where it crashes, if a debugger told
 * @param signs two wrong answers that have one of these in common are taken for one bug
 */
record ReducedFailure(
    String program,
    Optional<Transcript> answer,
    Symptom symptom,
    String kind,
    List<String> marks,
    Set<String> forms,
    String place,
    Set<String> signs) {
  /** How many marks it has at most. */
  static final int MARKS = 2;

  private static final Pattern WORD = Pattern.compile("[\\p{L}\\p{N}_$]+");

  private static final Pattern QUOTED = Pattern.compile("'([^']*)'");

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
        symptom.named() ? List.of() : marks,
        Vocabulary.formsIn(program),
        place,
        symptom.judgement().verdict() == Verdict.DIFF ? signsOf(run, symptom, marks) : Set.of());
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
    return !Collections.disjoint(signs, other.signs)
        || (kind.equals(other.kind)
            && (other.forms.containsAll(marks)
                || forms.containsAll(other.marks)
                || marks.get(0).equals(other.marks.get(0))));
  }

  private static Set<String> signsOf(Result run, Symptom symptom, List<String> marks) {
    String program = run.job().text();
    Set<String> own = wordsIn(program);
    Set<String> signs = new HashSet<>();
    // The words of a wrong line that only the subject can have brought in.
    if (symptom.judgement().cause().reason() instanceof Reason.Output output) {
      Set<String> words = wordsIn(output.got().text());
      words.removeAll(own);
      int said = words.size();
      words.removeAll(wordsIn(output.want().text()));
      if (said >= 2 && !words.isEmpty()) {
        signs.add("prints " + words);
      }
    }
    // What the reference objects to, where the subject does not.
    run.reference()
        .map(RunResult::transcript)
        .filter(reference -> run.subjectSucceeded())
        .flatMap(
            reference ->
                Stream.concat(
                        Stream.of(
                            reference.succeeded() ? "" : run.classifier().errorLine(reference)),
                        Lines.of(reference.stderr()))
                    .filter(line -> !line.isBlank())
                    .findFirst())
        .map(
            error ->
                WORD.matcher(QUOTED.matcher(error).replaceAll("_"))
                    .replaceAll(word -> own.contains(word.group()) ? "_" : "$0"))
        .ifPresent(error -> signs.add("accepts " + CauseShape.ofError(error)));
    // One missing conversion shows with each operator, so a message counts with each type that it
    // names.
    String message =
        QUOTED.matcher(symptom.kind()).replaceAll(name -> own.contains(name.group(1)) ? "$0" : "_");
    QUOTED
        .matcher(symptom.kind())
        .results()
        .map(name -> name.group(1))
        .filter(name -> WORD.matcher(name).matches() && !own.contains(name))
        .forEach(name -> signs.add("says " + message + " of " + name));
    // One bug has many symptoms, by what follows the line that it strikes.
    Lines.of(program)
        .filter(line -> !Collections.disjoint(Vocabulary.formsIn(line), marks))
        .forEach(line -> signs.add("has " + line.replace(" ", "")));
    return signs;
  }

  private static Set<String> wordsIn(String text) {
    return WORD.matcher(text)
        .results()
        .map(MatchResult::group)
        .filter(word -> Character.isLetter(word.charAt(0)))
        .collect(Collectors.toCollection(TreeSet::new));
  }
}
