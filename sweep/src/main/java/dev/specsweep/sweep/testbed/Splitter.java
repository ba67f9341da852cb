package dev.specsweep.sweep.testbed;

import static java.util.Objects.requireNonNull;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import dev.specsweep.classifier.cases.CaseNames;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.FileStamp;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.Sections;
import dev.specsweep.sweep.config.SplitSettings;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.project.Sources;
import dev.specsweep.sweep.spec.Listing;
import dev.specsweep.sweep.spec.SectionReader;
import dev.specsweep.sweep.spec.Selection;
import dev.specsweep.sweep.spec.SplitCase;
import dev.specsweep.sweep.spec.SplitJson;
import dev.specsweep.sweep.spec.SplitText;
import dev.specsweep.sweep.testbed.inputs.ReadListener;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Cuts files into cases and sections as the config says to. It does not cut a file again that has
 * not changed.
 */
final class Splitter implements Selection.Splitter {
  /** The characters of cases that are kept. */
  private static final long MOST_KEPT = 32 << 20;

  private final Project project;
  private final Context context;
  private final ReadListener listener;
  private @Nullable Cache<Map.Entry<String, FileStamp>, Map<SpecId, SplitCase>> kept;

  Splitter(Project project, Context context, ReadListener listener) {
    this.project = project;
    this.context = context;
    this.listener = listener;
  }

  @Override
  public Map<SpecId, SplitCase> split(Listing suite, List<String> specs, List<String> files) {
    Optional<Sections> sections = project.config().expect().sections();
    Map<SpecId, SplitCase> all = new HashMap<>();
    if (project.config().split().isPresent()) {
      all.putAll(split(suite, specs, files, project.config().split().get()));
    } else if (sections.isPresent()) {
      Sources sources = new Sources(project.config().suite(), Map.of());
      files.forEach(
          file ->
              all.put(
                  new SpecId(file),
                  SplitCase.of(textOf(file, sources, sections.get()::marks), 1, 0)));
    }
    sections.ifPresent(it -> all.replaceAll((spec, whole) -> SectionReader.read(it, whole)));
    return all;
  }

  private Map<SpecId, SplitCase> split(
      Listing suite, List<String> specs, List<String> files, SplitSettings how) {
    Commands commands = new Commands(project.config(), context.caller());
    Redactor redactor = project.redactor(commands.passed(), Map.of());
    Map<SpecId, SplitCase> all = new HashMap<>();
    if (how instanceof SplitSettings.ByCommand command) {
      Map<String, String> printed =
          new SplitCommand(project, command, commands, suite, context, listener)
              .answers(specs, files);
      SplitJson json = new SplitJson(suite);
      files.forEach(
          file ->
              all.putAll(
                  casesOf(
                      file,
                      "command",
                      redactor,
                      add -> json.read(requireNonNull(printed.get(file)), add))));
    } else if (how instanceof SplitSettings.At at) {
      Sources sources = new Sources(project.config().suite(), Map.of());
      for (String file : files) {
        Supplier<Map<SpecId, SplitCase>> cut =
            () ->
                casesOf(
                    file,
                    "at",
                    redactor,
                    add ->
                        SplitText.cut(
                            textOf(file, sources, at.pattern()::isFoundIn), at.pattern(), add));
        FileStamp stamp = requireNonNull(suite.entries().get(file));
        all.putAll(
            stamp.isLink() ? cut.get() : kept().get(Map.entry(file, stamp), absent -> cut.get()));
      }
    }
    return all;
  }

  private Cache<Map.Entry<String, FileStamp>, Map<SpecId, SplitCase>> kept() {
    if (kept == null) {
      kept =
          Caffeine.newBuilder()
              .executor(Runnable::run)
              .maximumWeight(MOST_KEPT)
              .weigher(
                  (Map.Entry<String, FileStamp> file, Map<SpecId, SplitCase> some) ->
                      some.values().stream()
                          .mapToInt(one -> 200 + one.text().orElse("").length())
                          .sum())
              .build();
    }
    return kept;
  }

  /** The cases of a file in UTF-16 or UTF-32 are in UTF-8. Any other keeps its bytes. */
  private static String textOf(String file, Sources sources, Predicate<String> isMark) {
    String name = Escapes.escape(file);
    String bytes =
        sources
            .ofFile(file)
            .orElseThrow(() -> new Fault(name + " vanished while the suite was read; sweep again"));
    String text = TextFiles.decode(bytes, name, "cases", isMark);
    return bytes.startsWith("\ufeff") ? bytes : text;
  }

  /** Names the cases that a reader hands over. A mistake is laid to a key of {@code [split]}. */
  private Map<SpecId, SplitCase> casesOf(
      String file, String key, Redactor redactor, Consumer<BiConsumer<String, SplitCase>> reader) {
    CaseNames names = new CaseNames(redactor::name);
    Map<SpecId, SplitCase> cases = new HashMap<>();
    try {
      reader.accept(
          (name, one) -> {
            cases.put(new SpecId(file, names.next(name, cases.size() + 1)), one);
            CaseNames.requireFew(cases.size());
          });
    } catch (IllegalArgumentException e) {
      throw project
          .config()
          .file()
          .bad("split", key, "for " + Escapes.escape(file) + ", " + e.getMessage());
    }
    return cases;
  }
}
