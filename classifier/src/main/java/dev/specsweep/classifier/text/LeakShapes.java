package dev.specsweep.classifier.text;

import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * The built-in shapes of leaks. Each repeat is bounded or possessive, so a search takes linear
 * time.
 */
final class LeakShapes {
  /**
   * An absolute path begins here: not inside a relative one, unless after a flag, colour or escape.
   */
  private static final String START =
      "(?:(?<![\\p{L}\\p{N}_.})+~*-])|(?<=(?:^|\\s)-[ILo])|(?<=\\\\[ntr]|\\.\\.\\.)|(?<=\\[[0-9;]{0,12}m))";

  private static final String REST = "[^\\s\\p{Cntrl}\"'`:;,()<>\\[\\]|]++";
  private static final Pattern UNIX_PATH =
      Pattern.compile(
          "(?=/)"
              + START
              + "/(?:(?:var/|usr/|export/)?home|(?:(?:mnt/|cygdrive/)?[a-z]/|System/Volumes/Data/)?Users"
              + "|root|(?:private/)?"
              + "(?:tmp|var/tmp|var/folders)|dev/shm|run/user)\\\\?/"
              + REST);
  private static final Signs PATH_SIGNS =
      Signs.of("/home", "/Users", "/root", "/tmp", "/var/", "/dev/shm", "/run/user");
  private static final Pattern WINDOWS_PATH =
      Pattern.compile(
          "(?i)(?<![a-z])[a-z]:[\\\\/]{1,4}"
              + "(?:Users|Documents and Settings|Windows[\\\\/]{1,4}Temp|Te?mp)[\\\\/]{1,4}"
              + REST);

  private static final Pattern TOKEN =
      Pattern.compile(
          String.join(
              "|",
              "gh[pousr]_[A-Za-z0-9]{30,}+",
              "github_pat_\\w{22,}+",
              "glpat-[\\w-]{20,}+",
              "(?:AKIA|ASIA)[A-Z0-9]{16}",
              "xox[abeprs]-[\\w-]{10,}+",
              "(?<![\\w-])sk-(?=[\\w-]{0,40}[A-Za-z0-9]{16})[\\w-]{20,}+",
              "[sr]k_(?:live|test)_[A-Za-z0-9]{16,}+",
              "AIza[\\w-]{35}",
              "(?<![A-Za-z0-9])(?:npm|hf)_[A-Za-z0-9]{30,}+",
              "pypi-AgE[\\w-]{30,}+",
              "(?<![\\w-])eyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.[\\w-]*+",
              "-----BEGIN [A-Z ]{0,30}PRIVATE KEY[A-Z ]{0,10}-----(?s:.*+)",
              "[Bb]earer [\\w.~+/=-]{20,}+",
              "://[^\\s/:@{]{0,100}+:[^\\s/@{]{1,200}+@"));

  /** Each token holds one of these. Looking for them takes a hundredth of the pattern's time. */
  private static final Signs TOKEN_SIGNS =
      Signs.of(
          "ghp_",
          "gho_",
          "ghu_",
          "ghs_",
          "ghr_",
          "github_pat_",
          "glpat-",
          "AKIA",
          "ASIA",
          "xox",
          "sk-",
          "k_live_",
          "k_test_",
          "AIza",
          "npm_",
          "hf_",
          "pypi-",
          "eyJ",
          "-----BEGIN",
          "earer ",
          "://");

  /** A lexer's TOKEN=identifier is no secret: that takes a longer name, or a value with a digit. */
  private static final Pattern SECRET_VALUE =
      Pattern.compile(
          "(?:_(?:TOKEN|SECRET|PASSWORD)|(?:SECRET|API|ACCESS|PRIVATE)_KEY"
              + "|(?i:token|secret|passw(?:or)?d|api_?key)(?=[\"' :=>]{1,6}+[^\\s\"'{]{0,40}\\d))"
              + "[\"']? ?(?:=>|[=:]) ?[\"']?(?![{$])[^\\s\"']{8,}+");

  private static final Signs SECRET_SIGNS =
      Signs.inAnyCase(List.of("token", "secret", "passw", "_key", "apikey"));

  /** A name before its value, as shells, hashes, JSON, YAML and lists of pairs print it. */
  private static final Pattern VARIABLE =
      Pattern.compile(
          "(?:(?<!\\w)|(?<=\\\\[n0]))[\"']?([A-Z][A-Z0-9_]{1,63}+)(?:\\\\?[\"'])?(?: ?=>| ?=(?!=)|:(?!:)|(?<=\"), \")");

  private static final Pattern LINE_PREFIX =
      Pattern.compile("[\\s{\\[>+-]*+(?:export |declare -x )?");

  private static final Set<String> USUAL_VARIABLES =
      Set.of(
          "PATH",
          "HOME",
          "USER",
          "LOGNAME",
          "USERNAME",
          "USERPROFILE",
          "SHELL",
          "PWD",
          "OLDPWD",
          "SHLVL",
          "TERM",
          "LANG",
          "TMPDIR",
          "HOSTNAME",
          "CI",
          "SSH_AUTH_SOCK");

  private LeakShapes() {}

  static void find(String line, List<LeakRules.Leak> leaks) {
    if (line.indexOf('/') >= 0 && PATH_SIGNS.areIn(line)) {
      add(UNIX_PATH, line, LeakRules.Kind.PATH, "{path}", leaks);
    }
    if (line.contains(":\\") || line.contains(":/")) {
      add(WINDOWS_PATH, line, LeakRules.Kind.PATH, "{path}", leaks);
    }
    if (TOKEN_SIGNS.areIn(line)) {
      add(TOKEN, line, LeakRules.Kind.TOKEN, "{token}", leaks);
    }
    if (line.indexOf('=') < 0 && line.indexOf(':') < 0 && !line.contains("\", \"")) {
      return; // Nothing is given a value.
    }
    if (SECRET_SIGNS.areIn(line)) {
      add(SECRET_VALUE, line, LeakRules.Kind.TOKEN, "{token}", leaks);
    }
    if (!hasThreeNames(line)) {
      return;
    }
    Set<String> names = new HashSet<>();
    int first = line.length();
    for (Matcher variable = VARIABLE.matcher(line); variable.find(); ) {
      first = Math.min(first, variable.start(1));
      names.add(variable.group(1));
    }
    if (isDump(names)) {
      leaks.add(new LeakRules.Leak(LeakRules.Kind.ENVIRONMENT, first, line.length(), "{env}"));
    }
  }

  /** Whether it has as many words in capitals as the smallest dump. */
  private static boolean hasThreeNames(String line) {
    int names = 0;
    for (int i = 1; i < line.length(); i++) {
      char first = line.charAt(i - 1);
      names +=
          first >= 'A' && first <= 'Z' && line.charAt(i) >= '0' && line.charAt(i) <= '_' ? 1 : 0;
    }
    return names >= 3;
  }

  private static void add(
      Pattern shape, String line, LeakRules.Kind kind, String standIn, List<LeakRules.Leak> leaks) {
    for (Matcher match = shape.matcher(line); match.find(); ) {
      leaks.add(new LeakRules.Leak(kind, match.start(), match.end(), standIn));
    }
  }

  /**
   * Without a usual variable it takes more, and names that are not those of flags and registers.
   */
  static boolean isDump(Set<String> variables) {
    return Collections.disjoint(variables, USUAL_VARIABLES)
        ? variables.stream().filter(name -> name.contains("_")).count() >= 6
        : variables.size() >= 3;
  }

  static Optional<String> variableSetBy(String line) {
    Matcher prefix = LINE_PREFIX.matcher(line);
    Matcher variable =
        VARIABLE.matcher(line).region(prefix.lookingAt() ? prefix.end() : 0, line.length());
    return variable.lookingAt() ? Optional.of(variable.group(1)) : Optional.empty();
  }

  /** Where a folder's path stands in a line as a whole path, or as the start of one. */
  static int indexOfFolder(String line, String folder, int from) {
    // A path of one name, such as /app, is also the end of many a relative path.
    boolean oneName = folder.lastIndexOf('/') == 0;
    for (int at = line.indexOf(folder, from); at >= 0; at = line.indexOf(folder, at + 1)) {
      int end = at + folder.length();
      if (!(oneName && at > 0 && continuesPath(line.charAt(at - 1), "_.}-"))
          && !(end < line.length() && continuesPath(line.charAt(end), "_-"))) {
        return at;
      }
    }
    return -1;
  }

  private static boolean continuesPath(char c, String punctuation) {
    return Character.isLetterOrDigit(c) || punctuation.indexOf(c) >= 0;
  }
}
