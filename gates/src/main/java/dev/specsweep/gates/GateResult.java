package dev.specsweep.gates;

import java.util.List;

/** What one gate found in so many files. */
public record GateResult(String gate, int files, List<Violation> violations) {
  public boolean passed() {
    return violations.isEmpty();
  }
}
