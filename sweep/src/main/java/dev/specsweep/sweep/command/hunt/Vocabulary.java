package dev.specsweep.sweep.command.hunt;

import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/** How common each token is in programs. The rarest ones that a failure needs are its marks. */
final class Vocabulary {
  private final Map<String, Integer> programsWith = new HashMap<>();

  Vocabulary(List<String> samples) {
    samples.forEach(
        sample -> formsIn(sample).forEach(form -> programsWith.merge(form, 1, Integer::sum)));
  }

  static Set<String> formsIn(String program) {
    return Token.in(program).stream()
        .filter(token -> token.kind() != Token.Kind.MARK)
        .map(Token::form)
        .collect(Collectors.toSet());
  }

  /** The forms in a program, the rarest first. */
  List<String> ranked(String program) {
    return formsIn(program).stream()
        .sorted(
            Comparator.comparing((String form) -> programsWith.getOrDefault(form, 0))
                .thenComparing(form -> -form.length())
                .thenComparing(Comparator.naturalOrder()))
        .toList();
  }

  /** The program with another name or value for a form, unless that is an operator. */
  static Optional<String> without(String form, String program) {
    List<Token> tokens = Token.in(program);
    tokens.replaceAll(
        token ->
            !token.form().equals(form)
                ? token
                : token.with(
                    switch (token.kind()) {
                      case WORD -> token.text() + "q";
                      case NUMBER -> token.text().equals("1") ? "2" : "1";
                      case STRING -> token.text().charAt(0) + "q" + token.text().charAt(0);
                      case OPERATOR, MARK -> token.text();
                    }));
    return Optional.of(Token.join(tokens)).filter(other -> !other.equals(program));
  }
}
