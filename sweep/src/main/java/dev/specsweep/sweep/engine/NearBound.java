package dev.specsweep.sweep.engine;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.classifier.Side;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import dev.specsweep.record.report.Json;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.pool.Result;
import dev.specsweep.sweep.pool.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A run that used more than half of a bound that did not stop it. Its row could move on another
 * day.
 */
public record NearBound(String spec, Side side, Bound bound, int percent) {
  static List<NearBound> in(Result result) {
    List<NearBound> near = new ArrayList<>();
    for (Run run : result.runs()) {
      for (Bound bound : Bound.values()) {
        double share = result.bounds().share(bound, run.outcome().usage());
        boolean named =
            run.outcome().ending() instanceof Ending.Exceeded over && over.bound() == bound;
        if (share > 0.5 && !named) {
          near.add(new NearBound(result.spec(), run.side(), bound, (int) (100 * share)));
        }
      }
    }
    return near;
  }

  /** Reads what {@link #json} wrote. */
  public static NearBound of(JsonNode json) {
    return new NearBound(
        json.path("spec").asText(),
        Spelling.choose(json.path("side").asText(), Side.class),
        Spelling.choose(json.path("bound").asText(), Bound.class),
        json.path("percent").asInt());
  }

  Map<String, @Nullable Object> json() {
    return Json.object(
        "spec", spec, "side", side.label(), "bound", bound.label(), "percent", percent);
  }
}
