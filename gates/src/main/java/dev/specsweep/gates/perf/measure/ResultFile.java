package dev.specsweep.gates.perf.measure;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.Input;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.report.Json;
import java.util.List;
import java.util.Map;

/** A JSON document that a perf command wrote, read strictly: what it does not know, it refuses. */
public final class ResultFile {
  private static final ByteSize LARGEST = ByteSize.mebibytes(64);

  private final String name;
  private final JsonNode root;

  /** Reads a document that must have a schema, and exactly these fields. */
  public ResultFile(Input file, String schema, List<String> fields) {
    this.name = file.name();
    this.root = Json.parse(file.read(LARGEST)).orElseThrow(() -> bad("it is not JSON"));
    if (!root.path("schema").asText().equals(schema)) {
      throw bad("its schema is not \"" + schema + "\"");
    }
    exactly(root, fields);
    exactly(root.path("protocol"), Protocol.FIELDS);
    exactly(
        root.path("host"),
        List.of("system", "architecture", "java", "cores", "memory_kib", "load"));
    if (!root.at("/protocol/injected_slowdown").isNull()) {
      throw bad("it was made with --inject-slowdown");
    }
  }

  public JsonNode root() {
    return root;
  }

  /** An object that has no other fields than these. */
  JsonNode only(JsonNode object, List<String> fields) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      if (!fields.contains(field.getKey())) {
        throw bad("it has the unknown field \"" + Escapes.clip(field.getKey(), 60) + "\"");
      }
    }
    return object;
  }

  /** An object that has all of them, too. */
  public JsonNode exactly(JsonNode object, List<String> fields) {
    for (String field : fields) {
      if (!only(object, fields).has(field)) {
        throw bad("it lacks the field \"" + field + "\"");
      }
    }
    return object;
  }

  public Fault bad(String problem) {
    return new Fault(
        name + ": cannot use this result: " + problem + "; measure again, with --json");
  }
}
