package dev.specsweep.sweep.config;

import java.util.List;

/**
 * A command as the config gives it, with its placeholders unexpanded.
 *
 * @param place the file, line and key, to begin a message with
 */
public record CommandWords(List<String> words, String place) {
  public String program() {
    return words.get(0);
  }
}
