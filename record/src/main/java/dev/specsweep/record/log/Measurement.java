package dev.specsweep.record.log;

import com.fasterxml.jackson.annotation.JsonProperty;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.specsweep.record.json.OmitNull;
import dev.specsweep.record.store.SpecId;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * One run, as a line of {@code measurements.jsonl}.
 *
 * @param side the interpreter's name
 * @param scenario which of the spec's scenarios it was, where a spec has several
 * @param cached whether this is an earlier sweep's run, with what it used then
 * @param batched true if it was part of a batch, of whose times it has an equal share
 * @param shared true if it was made for another subject, whose log has it as its own
 * @param discarded whether the spec was run again, so that this run decided nothing
 * @param startUs how long after the start of the command it began
 */
public record Measurement(
    String spec,
    @JsonProperty("case") @OmitNull @Nullable String caseName,
    String side,
    @OmitNull @Nullable String scenario,
    @OmitNull @Nullable String step,
    @JsonUnwrapped RunFigures figures,
    boolean cached,
    @OmitNull @Nullable Boolean batched,
    @OmitNull @Nullable Boolean shared,
    boolean discarded,
    int worker,
    long startUs) {
  /** The names of the interpreters of {@code [subject]} and {@code [reference]}. */
  public static final String SUBJECT = "subject";

  public static final String REFERENCE = "reference";

  public SpecId id() {
    return new SpecId(spec, Objects.requireNonNullElse(caseName, ""));
  }

  Measurement byWorker(int number) {
    return new Measurement(
        spec, caseName, side, scenario, step, figures, cached, batched, shared, discarded, number,
        startUs);
  }
}
