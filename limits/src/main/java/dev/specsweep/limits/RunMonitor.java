package dev.specsweep.limits;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/** The loop that attends one run: it takes the helper's messages, and reads the meter when due. */
final class RunMonitor {
  private final Helper helper;
  private final Meter meter;
  private final Supervisor supervisor;
  private final boolean running;
  private boolean stopping;

  RunMonitor(Helper helper, Meter meter, Supervisor supervisor) {
    this.helper = helper;
    this.meter = meter;
    this.supervisor = supervisor;
    this.running = !helper.nextHasEnded();
  }

  Helper.Report untilEnd(OutputStream stdout, OutputStream stderr) {
    while (true) {
      Helper.Message message = helper.next(running ? meter.untilDue() : Helper.PATIENCE);
      if (message instanceof Helper.Report report) {
        return report;
      } else if (message instanceof Helper.Output output) {
        pass(output.bytes(), output.isStderr() ? stderr : stdout);
      } else if (message instanceof Helper.Progress progress) {
        meter.note(progress);
      } else if (message instanceof Helper.Bind) {
        supervisor.takesAPort();
      }
      if (!running) {
        continue; // The processes below the helper are another run's.
      }
      if (meter.untilDue().isZero()) {
        if (supervisor.cancelled()) {
          throw new Cancelled();
        }
        meter.read(helper::hasNews);
      }
      if (!stopping && meter.saysStop()) {
        stopping = true;
        if (meter.hasTooManyProcesses()) {
          supervisor.crowding();
        }
        helper.stop();
      }
    }
  }

  private void pass(ByteBuffer bytes, OutputStream to) {
    try {
      to.write(bytes.array(), bytes.arrayOffset(), meter.admitOutput(bytes.remaining()));
    } catch (IOException e) {
      throw new Fault("cannot pass on the command's output: " + e.getMessage(), e);
    }
  }

  Outcome outcome(Helper.Report report, long written) {
    return meter.account(report, written);
  }
}
