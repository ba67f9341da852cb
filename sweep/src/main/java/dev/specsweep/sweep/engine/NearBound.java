package dev.specsweep.sweep.engine;

import dev.specsweep.classifier.Side;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.Ending;
import dev.specsweep.record.report.Json;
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

  Map<String, @Nullable Object> json() {
    return Json.object(
        "spec", spec, "side", side.label(), "bound", bound.label(), "percent", percent);
  }
}
