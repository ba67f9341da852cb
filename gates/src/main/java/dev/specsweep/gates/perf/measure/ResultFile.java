package dev.specsweep.gates.perf.measure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.gates.Input;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.json.JsonReader;

/** A JSON document that a perf command wrote, read strictly: what it does not know, it refuses. */
public record ResultFile(Input file) {
  private static final ByteSize LARGEST = ByteSize.mebibytes(64);

  /** What every such document has. */
  public interface Content {
    PerfJson.Method protocol();
  }

  public <T extends Content> T read(String schema, Class<T> type) {
    JsonNode root = JsonReader.tree(file.read(LARGEST)).orElseThrow(() -> bad("it is not JSON"));
    if (!root.path("schema").asText().equals(schema)) {
      throw bad("its schema is not \"" + schema + "\"");
    }
    T content;
    try {
      content = JsonReader.readExactly(root, type);
    } catch (IllegalArgumentException e) {
      throw bad(String.valueOf(e.getMessage()));
    }
    if (content.protocol().injectedSlowdown() != null) {
      throw bad("it was made with --inject-slowdown");
    }
    return content;
  }

  public Fault bad(String problem) {
    return new Fault(
        file.name() + ": cannot use this result: " + problem + "; measure again, with --json");
  }
}
