package dev.specsweep.sweep.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Folders;
import dev.specsweep.sweep.Workspace;
import dev.specsweep.sweep.text.ShellWords;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import picocli.CommandLine;

/** The manual and the help agree with the commands, and with each other. */
class ManualTest {
  @RegisterExtension final Workspace ws = new Workspace();

  private static Map<Path, String> pages() throws IOException {
    Map<Path, String> pages = new TreeMap<>();
    for (Path folder : List.of(Workspace.CHECKOUT, Workspace.CHECKOUT.resolve("docs"))) {
      for (Path file : Folders.list(folder)) {
        if (file.toString().endsWith(".md")) {
          pages.put(file.normalize(), Files.readString(file));
        }
      }
    }
    return pages;
  }

  private static Stream<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(found -> found.group(1));
  }

  private static Stream<CommandLine> below(CommandLine command) {
    return command.getSubcommands().values().stream()
        .flatMap(one -> Stream.concat(Stream.of(one), below(one)));
  }

  private static CommandLine parse(String line) {
    List<CommandLine> chain =
        Cli.parser()
            .parseArgs(ShellWords.split("example", line).stream().skip(1).toArray(String[]::new))
            .asCommandLineList();
    return chain.get(chain.size() - 1);
  }

  @Test
  void eachLinkLeadsToAFileAndAHeading() throws IOException {
    Map<Path, String> pages = pages();
    List<String> broken = new ArrayList<>();
    pages.forEach(
        (page, text) ->
            all("\\]\\((?!https:)([^)]+)\\)", text.replaceAll("(?s)```.*?```", ""))
                .forEach(
                    link -> {
                      String[] parts = link.split("#", 2);
                      Path target =
                          parts[0].isEmpty() ? page : page.resolveSibling(parts[0]).normalize();
                      if (!Files.exists(target)
                          || (parts.length > 1
                              && all("(?m)^#+ (.*)", pages.get(target))
                                  .map(
                                      title ->
                                          title
                                              .toLowerCase(Locale.ROOT)
                                              .replaceAll("[^\\w -]", "")
                                              .replace(' ', '-'))
                                  .noneMatch(parts[1]::equals))) {
                        broken.add(page.getFileName() + ": " + link);
                      }
                    }));
    assertThat(broken).isEmpty();
    String index = pages.get(Workspace.CHECKOUT.resolve("docs/README.md").normalize());
    assertThat(pages.keySet())
        .allMatch(page -> page.endsWith("README.md") || index.contains(page.getFileName() + ")"));
  }

  @Test
  void eachCommandLineOfTheManualIsOneThatSpecsweepTakes() throws IOException {
    List<String> lines =
        all(
                "(?m)^(?:\\$ |\\./)?(specsweep [a-z-]+(?: [^#>&|\\n]*)?)(?<!\\\\)$",
                String.join(
                        "\n",
                        all("(?s)```(?:sh|console)\n(.*?)```", String.join("", pages().values()))
                            .toList())
                    .replaceAll(" +#.*", ""))
            .toList();
    assertThat(lines).hasSizeGreaterThan(40).allSatisfy(ManualTest::parse);
  }

  @Test
  void theReferenceHasEachCommandAndOption() throws IOException {
    String reference =
        Files.readString(Workspace.CHECKOUT.resolve("docs/commands.md"))
            + Files.readString(Workspace.CHECKOUT.resolve("docs/perf-gates.md"));
    assertThat(
            below(Cli.parser())
                .map(CommandLine::getCommandSpec)
                .flatMap(
                    command ->
                        Stream.concat(
                            Stream.of(command.name()),
                            command.options().stream()
                                .filter(option -> !option.hidden())
                                .map(option -> option.longestName())))
                .distinct()
                .filter(name -> !Pattern.compile("[` ]" + name + "[` ]").matcher(reference).find()))
        .isEmpty();
  }

  @Test
  void theHelpBeginsWithFourCommandsAndEachHasAnExampleOfItself() {
    assertThat(all("(?m)^  ([a-z]+)  ", ws.run("--help").exits(0).out().split("\n\n", -1)[1]))
        .containsExactly("init", "run", "check", "show");
    below(Cli.parser())
        .forEach(
            command -> {
              String example =
                  all("Example:\n  (.*)", command.getUsageMessage(CommandLine.Help.Ansi.OFF))
                      .findFirst()
                      .orElseThrow();
              assertThat(parse(example).getCommandSpec().qualifiedName())
                  .startsWith(command.getCommandSpec().qualifiedName());
            });
  }
}
