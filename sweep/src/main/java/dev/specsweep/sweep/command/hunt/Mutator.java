package dev.specsweep.sweep.command.hunt;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.Set;

/** Changes a program, with pieces of others. It knows no language. */
final class Mutator {
  /** Where numbers of fixed width end. A suite's own are added to these. */
  private static final List<String> EDGES =
      List.of(
          "0",
          "1",
          "-1",
          "2",
          "0.5",
          "32",
          "64",
          "255",
          "256",
          "65536",
          "2147483647",
          "2147483648",
          "4294967295",
          "4294967296",
          "9007199254740993",
          "9223372036854775807");

  private static final int LONGEST_RUN = 120;
  private static final int LONGEST_VALUE = 40;
  private static final int DRAWS = 10;

  /** So many words in a row are probably a comment's. */
  private static final int PROSE = 4;

  private static final List<String> COMMENTS = List.of("/", "#", "*", "--");

  private final List<String> donors;
  private final Map<Token.Kind, List<String>> values = new EnumMap<>(Token.Kind.class);

  /** Some tokens whose brackets balance, from {@code start} up to {@code end}. */
  private record Run(int start, int end) {}

  Mutator(List<String> donors) {
    this.donors = donors;
    Map<Token.Kind, Set<String>> seen = new EnumMap<>(Token.Kind.class);
    for (String donor : donors) {
      List<Token> tokens = Token.in(donor);
      BitSet prose = proseIn(tokens);
      for (int i = prose.nextClearBit(0); i < tokens.size(); i = prose.nextClearBit(i + 1)) {
        Token token = tokens.get(i);
        if (token.kind() != Token.Kind.MARK && token.text().length() <= LONGEST_VALUE) {
          seen.computeIfAbsent(token.kind(), kind -> new LinkedHashSet<>()).add(token.text());
        }
      }
    }
    seen.forEach((kind, texts) -> values.put(kind, List.copyOf(texts)));
  }

  /**
   * Makes a change or a few, which now and then come to nothing.
   *
   * @param home the donor that the program stems from. Its neighbours are the most like it
   */
  String mutate(String program, int home, Random random) {
    List<Token> tokens = Token.in(program);
    do {
      change(tokens, home, random);
    } while (random.nextInt(3) == 0);
    return Token.join(tokens);
  }

  private void change(List<Token> tokens, int home, Random random) {
    BitSet prose = proseIn(tokens);
    for (int draw = 1; draw <= DRAWS && !tokens.isEmpty(); draw++) {
      int at = random.nextInt(tokens.size());
      for (int again = 0; again < DRAWS && prose.get(at); again++) {
        at = random.nextInt(tokens.size());
      }
      boolean changed =
          switch (random.nextInt(10)) {
            case 0, 1, 2 -> swap(tokens, at, random);
            case 3 -> cut(tokens, at, random);
            case 4 -> insert(tokens, at, donor(home, random), random);
            default -> splice(tokens, at, donor(home, random), random);
          };
      if (changed) {
        return;
      }
    }
  }

  private List<Token> donor(int home, Random random) {
    int reach = pick(List.of(1, 30, donors.size()), random);
    return Token.in(
        donors.get(Math.floorMod(home + random.nextInt(reach) - reach / 2, donors.size())));
  }

  /** Gives a name, a literal or an operator another of its kind. */
  private boolean swap(List<Token> tokens, int at, Random random) {
    Token token = tokens.get(at);
    List<String> others =
        token.kind() == Token.Kind.NUMBER && random.nextBoolean()
            ? EDGES
            : values.get(token.kind());
    if (others != null) {
      tokens.set(at, token.with(pick(others, random)));
    }
    return !tokens.get(at).equals(token);
  }

  /**
   * Replaces a value, a block or a line by one that stands between the same two tokens in a donor.
   */
  private static boolean splice(List<Token> tokens, int at, List<Token> donor, Random random) {
    Optional<Run> own = runFrom(tokens, at, random);
    Optional<List<Token>> other =
        own.flatMap(run -> between(formAt(tokens, at - 1), formAt(tokens, run.end), donor, random));
    if (other.isEmpty() || other.get().equals(tokens.subList(at, own.orElseThrow().end))) {
      return false;
    }
    tokens.subList(at, own.orElseThrow().end).clear();
    tokens.addAll(at, other.get());
    return true;
  }

  /** Adds an item to a list, a term to a sum, or a line. */
  private static boolean insert(List<Token> tokens, int at, List<Token> donor, Random random) {
    Token separator = tokens.get(at);
    Optional<List<Token>> item =
        between(separator.form(), separator.form(), donor, random)
            .filter(some -> separator.nesting() == 0);
    item.ifPresent(
        some -> {
          tokens.addAll(at, some);
          tokens.add(at, separator);
        });
    return item.isPresent();
  }

  private static boolean cut(List<Token> tokens, int at, Random random) {
    Optional<Run> run = runFrom(tokens, at, random);
    run.ifPresent(some -> tokens.subList(at, some.end).clear());
    return run.isPresent();
  }

  /** A run that ends before an operator or a mark. Short ones are likelier. */
  private static Optional<Run> runFrom(List<Token> tokens, int start, Random random) {
    return runsFrom(tokens, start).stream()
        .filter(
            run ->
                run.end == tokens.size()
                    || tokens.get(run.end).kind().compareTo(Token.Kind.OPERATOR) >= 0)
        .filter(run -> random.nextInt(3) > 0)
        .findFirst();
  }

  private static Optional<List<Token>> between(
      String before, String after, List<Token> donor, Random random) {
    List<Run> fitting = new ArrayList<>();
    BitSet prose = proseIn(donor);
    for (int start = 0; start < donor.size(); start++) {
      if (!prose.get(start) && formAt(donor, start - 1).equals(before)) {
        runsFrom(donor, start).stream()
            .filter(run -> formAt(donor, run.end).equals(after))
            .findFirst()
            .ifPresent(fitting::add);
      }
    }
    return Optional.of(fitting)
        .filter(runs -> !runs.isEmpty())
        .map(runs -> pick(runs, random))
        .map(run -> donor.subList(run.start, run.end));
  }

  /** They stay within their block, and outside of brackets within their line. */
  private static List<Run> runsFrom(List<Token> tokens, int start) {
    List<Run> runs = new ArrayList<>();
    int depth = 0;
    for (int i = start; i < Math.min(tokens.size(), start + LONGEST_RUN); i++) {
      depth += tokens.get(i).nesting();
      if (depth < 0 || (depth == 0 && tokens.get(i).text().equals("\n"))) {
        break;
      }
      if (depth == 0) {
        runs.add(new Run(start, i + 1));
      }
    }
    return runs;
  }

  /** A line ends before the first token, and after the last. */
  private static String formAt(List<Token> tokens, int at) {
    return at < 0 || at >= tokens.size() ? "\n" : tokens.get(at).form();
  }

  /**
   * The tokens of the lines that look least like code, as comments do. To change one seldom changes
   * what a program does.
   */
  private static BitSet proseIn(List<Token> tokens) {
    BitSet prose = new BitSet();
    for (int start = 0, end; start < tokens.size(); start = end) {
      int words = 0;
      boolean isSentence = false;
      boolean hasCode = false;
      end = start;
      do {
        Token token = tokens.get(end++);
        words = token.kind() == Token.Kind.WORD ? words + 1 : 0;
        isSentence |= words >= PROSE;
        hasCode |= token.nesting() != 0 || "=,;".contains(token.text());
      } while (end < tokens.size() && !tokens.get(end - 1).text().equals("\n"));
      prose.set(
          start,
          end,
          isSentence
              || !hasCode
              || COMMENTS.stream().anyMatch(tokens.get(start).text()::startsWith));
    }
    return prose.cardinality() > tokens.size() * 9 / 10 ? new BitSet() : prose;
  }

  private static <T> T pick(List<T> all, Random random) {
    return all.get(random.nextInt(all.size()));
  }
}
