package dev.specsweep.sweep.coverage;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.files.Checksum;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.Placeholders;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/**
 * GCC's coverage. gcov takes far longer over a whole interpreter than a spec does, and most
 * functions have counters that an earlier spec gave them too. So gcov is shown each function as a
 * file of its own, and only with counters that are new.
 */
public final class Gcov implements CoverageTool {
  private static final int MOST_REMEMBERED_LINES = 20_000_000;
  private static final int MOST_ARGUMENTS = 2000;

  /** An object's notes. */
  private record Notes(int number, GcovFile whole, Optional<GcovFile> cut, long built) {}

  private record Key(int object, int function, long counters) {}

  /** A function with counters that gcov has yet to read. */
  private record Piece(Key key, GcovFile notes, GcovFile data, long built) {}

  @SuppressWarnings("ArrayRecordComponent") // They are never compared.
  private record Reached(Path file, int[] lines) {}

  private final Path program;
  private final Map<String, Notes> objects = new HashMap<>();
  private final Cache<Key, List<Reached>> known =
      Caffeine.newBuilder()
          .executor(Runnable::run)
          .maximumWeight(MOST_REMEMBERED_LINES)
          .weigher(
              (Key key, List<Reached> all) ->
                  50 + all.stream().mapToInt(one -> one.lines.length).sum())
          .build();

  public Gcov(Path program) {
    this.program = program;
  }

  /** The data of an object then lies at its notes' path, below that folder. */
  @Override
  public Map<String, String> environment() {
    return Map.of("GCOV_PREFIX", Placeholders.TMP + "/" + COUNTERS, "GCOV_PREFIX_STRIP", "0");
  }

  @Override
  public boolean isCounters(String name) {
    return name.startsWith(COUNTERS + "/") && name.endsWith(".gcda");
  }

  @Override
  public String remedy() {
    return "compile and link with GCC 9 or later and --coverage but not -fprofile-dir, keep the .gcno files, and have GCOV name that GCC's gcov. For Clang, use tool = \"llvm\"";
  }

  private synchronized Notes notesOf(String data) {
    return objects.computeIfAbsent(
        data,
        absent -> {
          String name =
              data.substring(COUNTERS.length(), data.length() - ".gcda".length()) + ".gcno";
          Path file = OsText.path(name);
          if (Files.notExists(file)) {
            throw new Fault(
                "there are no notes at "
                    + Escapes.printable(name)
                    + "; keep the .gcno files, and build without -fprofile-dir, which puts the counters elsewhere");
          }
          byte[] bytes = TextFiles.readAtMost(file, name, ByteSize.mebibytes(1024));
          return new Notes(
              objects.size(), GcovFile.whole(bytes), GcovFile.cut(bytes), Source.modified(file));
        });
  }

  @Override
  public Counts read(List<Map<String, byte[]>> runs, ToolRunner runner) {
    Counts counts = new Counts();
    Map<Key, Piece> unknown = new HashMap<>();
    runs.forEach(
        files ->
            files.forEach(
                (name, bytes) -> {
                  Notes notes = notesOf(name);
                  Optional<GcovFile> cut =
                      GcovFile.cut(bytes)
                          .filter(
                              data ->
                                  notes
                                      .cut
                                      .filter(
                                          it ->
                                              it.functions()
                                                  .keySet()
                                                  .containsAll(data.functions().keySet()))
                                      .isPresent());
                  GcovFile data = cut.orElseGet(() -> GcovFile.whole(bytes));
                  data.functions()
                      .forEach(
                          (function, counters) -> {
                            Key key = new Key(notes.number, function, Checksum.of(counters));
                            List<Reached> seen = known.getIfPresent(key);
                            if (seen == null) {
                              unknown.put(
                                  key,
                                  new Piece(
                                      key,
                                      cut.isPresent() ? notes.cut.orElseThrow() : notes.whole,
                                      data,
                                      notes.built));
                            } else {
                              add(seen, notes.built, counts);
                            }
                          });
                }));
    List<Piece> pieces = List.copyOf(unknown.values());
    Map<Key, List<Reached>> learnt = new HashMap<>();
    for (int from = 0; from < pieces.size(); from += MOST_ARGUMENTS) {
      ask(
          pieces.subList(from, Math.min(pieces.size(), from + MOST_ARGUMENTS)),
          runner,
          counts,
          learnt);
    }
    known.putAll(learnt);
    return counts;
  }

  private static void add(List<Reached> reached, long built, Counts counts) {
    for (Reached some : reached) {
      BitSet lines = counts.of(some.file, built).reached();
      for (int line : some.lines) {
        lines.set(line);
      }
    }
  }

  /** The notes of a function stay in the runner's folder for the next time. */
  private void ask(
      List<Piece> pieces, ToolRunner runner, Counts counts, Map<Key, List<Reached>> learnt) {
    Map<String, Piece> byName = new LinkedHashMap<>();
    for (Piece piece : pieces) {
      String stem = piece.key.object + "_" + piece.key.function;
      while (byName.putIfAbsent(stem + ".gcda", piece) != null) {
        stem += "x";
      }
      Path notes = runner.folder().resolve(stem + ".gcno");
      if (!notes.toFile().exists()) {
        ToolRunner.write(notes, piece.notes.only(piece.key.function));
      }
      ToolRunner.write(
          runner.folder().resolve(stem + ".gcda"), piece.data.only(piece.key.function));
    }
    List<String> words =
        new ArrayList<>(
            List.of(OsText.of(program), "--json-format", "--demangled-names", "--stdout"));
    words.addAll(byName.keySet());
    try {
      for (GcovReport report :
          GcovReport.read(runner.output(words, runner.folder(), runner.folder()))) {
        Piece piece = byName.remove(report.dataFile);
        if (piece != null) {
          learnt.put(piece.key, take(report, piece.built, counts));
        }
      }
    } catch (IOException e) {
      throw new Fault(OsText.of(program) + " printed something other than JSON", e);
    }
    if (!byName.isEmpty()) {
      throw new Fault(OsText.of(program) + " did not report on every function in JSON");
    }
  }

  private static List<Reached> take(GcovReport report, long built, Counts counts) {
    List<Reached> all = new ArrayList<>();
    for (GcovReport.File source : report.files) {
      Reached reached =
          new Reached(
              OsText.resolve(OsText.path(report.folder), source.name),
              source.reached.build().toArray());
      Counts.InFile file = counts.of(reached.file, built);
      file.functions().putAll(source.functions);
      source.unreached.build().forEach(line -> file.note(line, false));
      IntStream.of(reached.lines).forEach(line -> file.note(line, true));
      if (reached.lines.length > 0) {
        all.add(reached);
      }
    }
    return all;
  }
}
