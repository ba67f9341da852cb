package dev.specsweep.sweep.coverage;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * What {@code gcov --json-format} says of one data file. It is read as a stream, since a tree of it
 * would cost more than gcov does.
 */
final class GcovReport {
  private static final JsonFactory JSON = new JsonFactory();

  /** One source file, by its path from the compiler's folder. */
  static final class File {
    String name = "";
    final Map<Integer, String> functions = new HashMap<>();
    final IntStream.Builder reached = IntStream.builder();
    final IntStream.Builder unreached = IntStream.builder();
  }

  String dataFile = "";
  String folder = "";
  final List<File> files = new ArrayList<>();

  static List<GcovReport> read(byte[] output) throws IOException {
    List<GcovReport> reports = new ArrayList<>();
    try (JsonParser in = JSON.createParser(output)) {
      while (in.nextToken() != null) {
        GcovReport report = new GcovReport();
        for (String field; (field = nextField(in)) != null; in.skipChildren()) {
          switch (field) {
            case "data_file" -> report.dataFile = in.getText();
            case "current_working_directory" -> report.folder = in.getText();
            case "files" -> {
              while (in.nextToken() == JsonToken.START_OBJECT) {
                report.files.add(readFile(in));
              }
            }
            default -> {}
          }
        }
        reports.add(report);
      }
    }
    return reports;
  }

  private static File readFile(JsonParser in) throws IOException {
    File file = new File();
    for (String list; (list = nextField(in)) != null; in.skipChildren()) {
      if (list.equals("file")) {
        file.name = in.getText();
      }
      while ((list.equals("lines") || list.equals("functions"))
          && in.nextToken() == JsonToken.START_OBJECT) {
        int line = 0;
        String function = "";
        boolean reached = false;
        for (String field; (field = nextField(in)) != null; in.skipChildren()) {
          switch (field) {
            case "line_number", "start_line" -> line = in.getIntValue();
            case "demangled_name" -> function = in.getText();
            case "count" ->
                reached =
                    in.getTextLength() != 1 || in.getTextCharacters()[in.getTextOffset()] != '0';
            default -> {}
          }
        }
        if (list.equals("functions")) {
          file.functions.putIfAbsent(line, function);
        } else if (line > 0 && line <= Counts.LAST_LINE) {
          (reached ? file.reached : file.unreached).add(line);
        }
      }
    }
    return file;
  }

  /** The name of an object's next field, with the parser at its value; null at the object's end. */
  private static @Nullable String nextField(JsonParser in) throws IOException {
    String name = in.nextFieldName();
    if (name != null) {
      in.nextToken();
    }
    return name;
  }
}
