package dev.specsweep.sweep.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.log.RunLog;
import dev.specsweep.record.report.Json;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The log of a {@code run} that did not end, and what it says of that sweep. */
record Resumption(Path log, JsonNode sweep) {
  /** What a user asked to have swept, and from where. */
  record Asked(Path folder, List<String> paths, boolean failedOnly) {
    Map<String, @Nullable Object> json() {
      return Json.object("folder", OsText.of(folder), "paths", paths, "failed", failedOnly);
    }
  }

  /** Empty, after saying so, if the last sweep ended, or was killed before it began its log. */
  static Optional<Resumption> find(Optional<Path> lastLog, Context context) {
    Optional<Resumption> found =
        lastLog.flatMap(log -> RunLog.unfinished(log).map(sweep -> new Resumption(log, sweep)));
    if (found.isEmpty()) {
      context
          .warn()
          .accept("there is no interrupted sweep to resume, so this one starts from the beginning");
    } else if (found.get().sweep.path("log").asInt() > RunLog.VERSION) {
      throw new Fault(
          "cannot resume: a newer release wrote the log; upgrade specsweep, or run without --resume");
    }
    return found;
  }

  /** The interrupted sweep's selection, which a request may leave out or repeat, but not change. */
  Asked reconcile(Asked now) {
    List<String> paths = new ArrayList<>();
    sweep.path("paths").forEach(path -> paths.add(path.asText()));
    Asked then =
        new Asked(
            OsText.path(sweep.path("folder").asText()), paths, sweep.path("failed").asBoolean());
    if ((!now.paths().isEmpty() && !now.paths().equals(paths))
        || (now.failedOnly() && !then.failedOnly())) {
      throw changed("selection");
    }
    return then;
  }

  void requireUnchanged(Sweep now) {
    now.fingerprint()
        .forEach(
            (part, digest) -> {
              if (!digest.equals(sweep.path("fingerprint").path(part).asText())) {
                throw changed(part);
              }
            });
  }

  private static Fault changed(String part) {
    return new Fault(
        "cannot resume: the "
            + part
            + " changed since the interrupted sweep; run without --resume");
  }
}
