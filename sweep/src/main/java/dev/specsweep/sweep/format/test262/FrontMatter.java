package dev.specsweep.sweep.format.test262;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.specsweep.classifier.text.Encodings;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import org.yaml.snakeyaml.constructor.SafeConstructor;
import org.yaml.snakeyaml.error.YAMLException;

/** The part of a test262 file's metadata that says how to run it. */
record FrontMatter(
    List<String> includes, List<String> flags, List<String> features, Optional<Negative> negative) {
  private static final String OPEN = "/*---";
  private static final String CLOSE = "---*/";
  private static final Pattern WANTED =
      Pattern.compile("(includes|flags|features|negative)\\s*:.*");
  private static final int LONGEST = 64 << 10;

  /** By the lines that matter, which most tests share with many others. */
  private static final Cache<String, FrontMatter> PARSED =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(2 << 20)
          .weigher((String yaml, FrontMatter meta) -> 100 + yaml.length())
          .build();

  /** The error that a test must end in. */
  record Negative(String phase, String type) {
    @Override
    public String toString() {
      return type + " at " + phase;
    }
  }

  /**
   * Reads a test's front matter. A test may have none.
   *
   * @throws IllegalArgumentException saying what is wrong with it
   */
  static FrontMatter of(String source) {
    return PARSED.get(wantedLines(textIn(source)), FrontMatter::ofYaml);
  }

  private static FrontMatter ofYaml(String yaml) {
    Map<?, ?> keys = parse(yaml);
    return new FrontMatter(
        list(keys, "includes"), list(keys, "flags"), list(keys, "features"), negative(keys));
  }

  static String textIn(String source) {
    int open = source.indexOf(OPEN);
    // To read it would not do: a negative test would pass by the engine's error about the bytes.
    Optional<String> encoding =
        open < 0 ? Encodings.showing(source, text -> text.contains(OPEN)) : Optional.empty();
    if (encoding.isPresent()) {
      throw new IllegalArgumentException(
          "it is in " + encoding.get() + ", and engines are given UTF-8");
    }
    int close = source.indexOf(CLOSE, open + OPEN.length());
    if (open >= 0 && close < 0) {
      throw new IllegalArgumentException("it is not closed with " + CLOSE);
    }
    return open < 0 ? "" : source.substring(open + OPEN.length(), close);
  }

  /** Leaves out the prose, which is most of the text, and is not always valid YAML. */
  private static String wantedLines(String yaml) {
    StringBuilder kept = new StringBuilder();
    int margin = -1;
    boolean keeping = false;
    char[] text = yaml.toCharArray();
    for (int start = 0, end; start < text.length; start = end + 1) {
      int first = start;
      for (end = start; end < text.length && text[end] != '\n' && text[end] != '\r'; end++) {
        if (first == end && Character.isWhitespace(text[end])) {
          first++;
        }
      }
      if (first == end || text[first] == '#') {
        continue;
      }
      int indent = first - start;
      if (margin < 0 || (indent <= margin && Character.isLetter(text[first]))) {
        margin = indent;
        keeping = WANTED.matcher(yaml).region(first, end).matches();
      }
      if (keeping) {
        kept.append(yaml, start + Math.min(indent, margin), end).append('\n');
      }
    }
    return kept.toString();
  }

  private static Map<?, ?> parse(String yaml) {
    LoaderOptions limits = new LoaderOptions();
    limits.setCodePointLimit(LONGEST);
    limits.setNestingDepthLimit(8);
    limits.setMaxAliasesForCollections(0);
    limits.setWarnOnDuplicateKeys(false);
    try {
      return !yaml.isEmpty()
              && new Yaml(new SafeConstructor(limits)).<Object>load(yaml) instanceof Map<?, ?> keys
          ? keys
          : Map.of();
    } catch (YAMLException e) {
      throw new IllegalArgumentException(
          "it is not valid YAML ("
              + String.valueOf(e.getMessage()).lines().findFirst().orElse("")
              + ")",
          e);
    }
  }

  private static List<String> list(Map<?, ?> keys, String key) {
    Object value = keys.get(key);
    if (value != null && !(value instanceof List)) {
      throw new IllegalArgumentException("\"" + key + "\" is not a list");
    }
    return value == null ? List.of() : ((List<?>) value).stream().map(String::valueOf).toList();
  }

  private static Optional<Negative> negative(Map<?, ?> keys) {
    if (!keys.containsKey("negative")) {
      return Optional.empty();
    }
    if (keys.get("negative") instanceof Map<?, ?> negative
        && negative.get("phase") instanceof String phase
        && negative.get("type") instanceof String type
        && List.of("parse", "resolution", "runtime").contains(phase)) {
      return Optional.of(new Negative(phase, type));
    }
    throw new IllegalArgumentException(
        "\"negative\" needs a type, and a phase of parse, resolution or runtime");
  }
}
