package dev.specsweep.sweep.format;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Side;
import java.util.List;

/**
 * The format of {@code bless}: it runs the reference alone, and a MATCH is an answer that can be
 * stored.
 */
public final class Blessing implements Format {
  private final Sidecars sidecars;

  public Blessing(Sidecars sidecars) {
    this.sidecars = sidecars;
  }

  @Override
  public List<Scenario> scenarios(String spec, SuiteFiles files) {
    return List.of(
        new Scenario(
            "",
            bench ->
                bench
                    .classifier()
                    .byReference(bench.run(Side.REFERENCE, Launch.AS_CONFIGURED))
                    .orElse(Judgement.MATCH)));
  }

  @Override
  public boolean isSpec(String path) {
    return !sidecars.isSidecar(path);
  }

  @Override
  public boolean runs(Side side) {
    return side == Side.REFERENCE;
  }

  @Override
  public boolean trustsReference() {
    return true;
  }
}
