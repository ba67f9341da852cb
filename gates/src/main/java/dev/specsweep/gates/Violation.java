package dev.specsweep.gates;

import dev.specsweep.classifier.text.Escapes;

/**
 * Something that a gate refuses. The message never quotes what may be a secret.
 *
 * @param rule a short name that scripts can rely on
 */
public record Violation(Input file, int line, String rule, String message) {
  @Override
  public String toString() {
    return Escapes.printable(file.name()) + ":" + line + ": " + message;
  }
}
