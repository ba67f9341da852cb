import dev.specsweep.limits.Bounds;
import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.Limit;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Runner;
import dev.specsweep.limits.WorkFolder;
import java.util.List;

/** Runs a shell script with half a second of CPU time, and says how it ended. */
public class Bounded {
  public static void main(String[] args) {
    Bounds bounds = Limit.CPU.set(Bounds.DEFAULT, "500ms");
    try (WorkFolder work = WorkFolder.open();
        Runner runner = Runner.onHost(work)) {
      Invocation shell =
          new Invocation(
              "/bin/sh",
              List.of("sh", "-c", args[0]),
              runner.folders().environment("/usr/bin:/bin"),
              runner.folders().cwd(),
              Invocation.NO_INPUT);
      Outcome outcome = runner.run(shell, bounds, System.out, System.err, () -> false);
      System.out.println(outcome.ending());
    }
  }
}
