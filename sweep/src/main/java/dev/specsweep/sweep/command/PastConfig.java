package dev.specsweep.sweep.command;

import dev.specsweep.gates.git.Git;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.Header;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.project.Headers;
import dev.specsweep.sweep.project.Project;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A config as a commit has it. Without git, or outside a repository, there is none. */
record PastConfig(String commit, ConfigFile file) {
  /** Each costs a run of git, and a record is seldom many changes behind its config. */
  private static final int MOST_COMMITS = 100;

  /** The newest that gives a header's {@code rules} digest. */
  static Optional<PastConfig> giving(Header header, ConfigFile now) {
    for (String commit : commits(now, now.path(), MOST_COMMITS)) {
      Optional<PastConfig> past = at(commit, now).filter(it -> it.gives(header));
      if (past.isPresent()) {
        return past;
      }
    }
    return Optional.empty();
  }

  /** That of the last commit that changed a record. */
  static Optional<PastConfig> beside(RecordFolder record, ConfigFile now) {
    return commits(now, record.verdicts(), 1).stream().findFirst().flatMap(id -> at(id, now));
  }

  private boolean gives(Header header) {
    return unlessFault(
            () -> {
              Project project = Project.of(file.caller(), file);
              return Optional.of(List.of(Headers.digest(project.config(), project.format())));
            })
        .equals(Optional.of(header.values(Header.RULES)));
  }

  private static List<String> commits(ConfigFile now, Path changed, int most) {
    String path = ":(literal)" + OsText.of(now.folder().relativize(changed));
    return unlessFault(
            () -> git(now).attempt("rev-list", "--abbrev-commit", "-n" + most, "HEAD", "--", path))
        .map(String::lines)
        .orElseGet(Stream::empty)
        .toList();
  }

  private static Optional<PastConfig> at(String commit, ConfigFile now) {
    String object = commit + ":./" + OsText.of(now.folder().relativize(now.path()));
    return unlessFault(
        () ->
            git(now)
                .attempt("cat-file", "blob", object)
                .map(text -> now.withText(TextFiles.decode(OsText.encode(text))))
                .flatMap(
                    file ->
                        file.subjects().stream()
                            .filter(it -> it.subject().equals(now.subject()))
                            .findFirst())
                .map(file -> new PastConfig(commit, file)));
  }

  private static Git git(ConfigFile config) {
    return new Git(config.caller(), config.folder());
  }

  /** Git may be missing, and an earlier config need not be valid today. */
  static <T> Optional<T> unlessFault(Supplier<Optional<T>> step) {
    try {
      return step.get();
    } catch (Fault unusable) {
      return Optional.empty();
    }
  }
}
