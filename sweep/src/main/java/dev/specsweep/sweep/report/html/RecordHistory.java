package dev.specsweep.sweep.report.html;

import dev.specsweep.limits.Fault;
import dev.specsweep.programs.Git;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.store.Rate;
import dev.specsweep.record.store.RecordFolder;
import dev.specsweep.record.store.RecordFormat;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Optional;

/** A record's rate at each commit that changed it. */
final class RecordHistory {
  private static final int COMMITS = 60;

  private RecordHistory() {}

  /** Oldest first; none outside git. */
  static List<PageData.Commit> of(RecordFolder folder, Caller caller) {
    Git git = new Git(caller, folder.path());
    try {
      List<String> commits =
          new ArrayList<>(
              git.output(
                      "log",
                      "--first-parent",
                      "--diff-filter=AM",
                      "--format=%h %cs",
                      "-" + COMMITS,
                      "--",
                      RecordFolder.VERDICTS)
                  .lines()
                  .toList());
      Collections.reverse(commits);
      return commits.stream()
          .map(line -> line.split(" ", 2))
          .flatMap(commit -> at(git, commit[0], commit[1]).stream())
          .toList();
    } catch (Fault noGit) {
      return List.of();
    }
  }

  private static Optional<PageData.Commit> at(Git git, String commit, String date) {
    try {
      return Optional.of(
          new PageData.Commit(
              commit,
              date,
              Rate.of(
                  RecordFormat.parse(
                      git.output("cat-file", "blob", commit + ":./" + RecordFolder.VERDICTS),
                      commit))));
    } catch (RecordFormat.Damaged e) {
      return Optional.empty();
    }
  }
}
