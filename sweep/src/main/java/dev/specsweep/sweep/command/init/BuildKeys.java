package dev.specsweep.sweep.command.init;

import dev.specsweep.limits.Folders;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.TomlText;
import dev.specsweep.sweep.spec.Listing;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Guesses {@code subject.build} and {@code subject.sources} from the files beside the config. */
final class BuildKeys {
  private static final List<String> MAKEFILES = List.of("GNUmakefile", "makefile", "Makefile");

  /** What lies beside sources, and is none. */
  private static final Pattern OTHER =
      Pattern.compile(
          "o|a|so|d|lo|la|gch|gcda|gcno|obj|exe|out|log|md|txt|toml|lock|tsv|html|png|svg|orig|.*\\W.*|\\d*");

  private static final List<String> EXTENSIONS =
      List.of(
          "c", "h", "cc", "cpp", "cxx", "hh", "hpp", "y", "l", "s", "S", "rs", "go", "zig", "ml",
          "mli", "hs", "java", "mk", "cmake");

  private BuildKeys() {}

  /**
   * The lines to add to {@code [subject]}; none if the subject is not of this project.
   *
   * @param words those of its commands, as the config has them
   */
  static String of(Path folder, Path suite, List<String> words) {
    Optional<String> program =
        words.stream()
            .map(word -> word.replace(Placeholders.CONFIG + "/", "./"))
            .filter(word -> word.contains("/") && !word.matches("[/{-].*|\\.\\./.*"))
            .findFirst();
    Predicate<String> has =
        name ->
            Files.isRegularFile(folder.resolve(name))
                && Folders.otherSpelling(folder.resolve(name)).isEmpty();
    Optional<String> makefile = MAKEFILES.stream().filter(has).findFirst();
    if (program.isEmpty()) {
      return "";
    }
    if (has.test("Cargo.toml")) {
      return keys(
          program.get().contains("release/")
              ? List.of("cargo", "build", "--release")
              : List.of("cargo", "build"),
          List.of(sources(folder, suite), "**/Cargo.toml"));
    }
    Optional<Path> configured =
        Stream.iterate(
                OsText.resolve(folder, program.get()).normalize(),
                path -> path != null && path.startsWith(folder),
                Path::getParent)
            .filter(path -> Files.exists(path.resolve("CMakeCache.txt")))
            .findFirst();
    if (has.test("CMakeLists.txt") && (makefile.isEmpty() || configured.isPresent())) {
      String tree =
          configured
              .map(path -> path.equals(folder) ? "." : OsText.of(folder.relativize(path)))
              .orElseGet(
                  () ->
                      program.get().matches("(\\./)?[^/.][^/]*/.*")
                          ? program.get().replaceFirst("^\\./", "").split("/", -1)[0]
                          : ".");
      List<String> build =
          configured.isPresent()
              ? List.of("cmake", "--build", tree)
              : List.of("sh", "-c", "cmake -B \"$0\" && cmake --build \"$0\"", tree);
      return keys(build, List.of(sources(folder, suite), "**/CMakeLists.txt"));
    }
    return makefile
        .map(name -> keys(List.of("make"), List.of(sources(folder, suite), name)))
        .orElseGet(() -> ofAScript(program.get()));
  }

  /** The extensions of the code, and of what lies beside it, which it may include. */
  private static String sources(Path folder, Path suite) {
    Map<String, Set<String>> byFolder =
        Listing.of(folder, Set.of(suite))
            .files()
            .filter(name -> !name.matches("(.*/)?(\\.[^/]*|CMakeFiles|target|node_modules)(/.*)?"))
            .collect(
                Collectors.groupingBy(
                    name -> new SpecId(name).group(),
                    Collectors.mapping(BuildKeys::extension, Collectors.toSet())));
    SortedSet<String> extensions =
        byFolder.values().stream()
            .filter(some -> !Collections.disjoint(some, EXTENSIONS))
            .flatMap(Set::stream)
            .filter(OTHER.asMatchPredicate().negate())
            .collect(Collectors.toCollection(TreeSet::new));
    if (extensions.isEmpty() || extensions.contains("c")) {
      extensions.addAll(List.of("c", "h"));
    }
    return "**/*."
        + (extensions.size() == 1 ? extensions.first() : "{" + String.join(",", extensions) + "}");
  }

  private static String extension(String name) {
    return name.substring(Math.min(name.length(), Placeholders.stem(name).length() + 1));
  }

  private static String ofAScript(String program) {
    return OTHER.matcher(extension(program)).matches()
        ? ""
        : "\n# `specsweep watch` checks again when one of these files changes.\nsources = "
            + TomlText.list(List.of("**/*." + extension(program)));
  }

  private static String keys(List<String> build, List<String> sources) {
    return "\n# It is built before it runs, and `specsweep watch` builds it when one of these files changes.\nbuild = "
        + TomlText.list(build)
        + "\nsources = "
        + TomlText.list(sources);
  }
}
