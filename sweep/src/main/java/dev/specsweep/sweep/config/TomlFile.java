package dev.specsweep.sweep.config;

import dev.specsweep.classifier.text.Lines;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.text.TextFiles;
import java.util.List;
import org.tomlj.Toml;
import org.tomlj.TomlParseError;
import org.tomlj.TomlParseOptions;
import org.tomlj.TomlParseResult;

/** Parses TOML, with faults that name the line and the remedy. */
final class TomlFile {
  static final ByteSize LARGEST = ByteSize.mebibytes(1);

  private static final int MOST_NESTING = 16;

  private TomlFile() {}

  static Table parse(String text, String name) {
    List<String> lines = Lines.of(TextFiles.withoutZeros(text, name)).toList();
    for (int i = 0; i < lines.size(); i++) {
      if (lines.get(i).codePoints().anyMatch(OsText::isRawByte)) {
        throw new Fault(name + ":" + (i + 1) + ": the line is not UTF-8; save the file as UTF-8");
      }
    }
    TomlParseResult toml =
        Toml.parse(
            text.replace("\r\n", "\n"),
            TomlParseOptions.sourceless().withMaxNestingDepth(MOST_NESTING));
    if (toml.hasErrors()) {
      TomlParseError error = toml.errors().get(0);
      int line = error.position().line();
      throw new Fault(
          name
              + ":"
              + line
              + ": not valid TOML: "
              + error.getMessage()
              + "; "
              + hint(line <= lines.size() ? lines.get(line - 1) : ""));
    }
    return Table.of(toml, name, 0);
  }

  private static String hint(String line) {
    if (line.matches(".*[“”‘’].*")) {
      return "use straight quotes";
    }
    if (line.contains("\r") || line.contains("\u00a0")) {
      return "use LF line ends and plain spaces";
    }
    if (line.matches("[^=]*=\\s*[\\w./][^\"']*")) {
      return "put the value in quotes";
    }
    return line.contains("\\")
        ? "put text with backslashes in 'single quotes'"
        : "write it as key = \"value\", or as [table]";
  }
}
