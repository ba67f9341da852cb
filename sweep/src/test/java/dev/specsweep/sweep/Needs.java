package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.specsweep.limits.Confinement;
import dev.specsweep.limits.PrivateView;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.record.host.Caller;
import java.util.Optional;

/** What a test needs of the machine. Without it the test is skipped, or in CI fails. */
public final class Needs {
  private static Optional<String> whyNoViews;

  private Needs() {}

  public static void that(boolean present, String what) {
    if ("true".equals(System.getenv("CI"))) {
      assertThat(present).as("CI must have " + what).isTrue();
    }
    assumeTrue(present, "needs " + what);
  }

  public static void programs(String... names) {
    Caller caller = Caller.current();
    for (String name : names) {
      that(caller.find(name, caller.searchPath()).isPresent(), "the program " + name);
    }
  }

  public static synchronized void privateViews() {
    if (whyNoViews == null) {
      try (WorkFolder work = WorkFolder.open()) {
        whyNoViews = Runner.whyNoView(work, PrivateView.PLAIN);
      }
    }
    that(whyNoViews.isEmpty(), "private views (" + whyNoViews.orElse("") + ")");
  }

  public static void confinement(Confinement.Act refused) {
    try (WorkFolder work = WorkFolder.open()) {
      that(work.confinement().refused().contains(refused), "a kernel that refuses " + refused);
    }
  }

  public static void isolation(String mode) {
    if (mode.equals("private")) {
      privateViews();
    }
  }

  /** Skips in CI too, since CI need not be root. */
  public static void root() {
    assumeTrue("root".equals(System.getProperty("user.name")), "needs root");
  }
}
