package dev.specsweep.classifier.cause;

/** Spells a cause. {@link CauseParser} reads it back. */
final class CauseWriter {
  private CauseWriter() {}

  /**
   * A DIFF's cause begins with its step or scenario. The others' must begin with a bound or a
   * signal.
   */
  static String write(Cause cause) {
    Reason reason = cause.reason();
    String text = write(reason);
    if (reason instanceof Reason.WrongOutput
        || reason instanceof Reason.Status
        || reason instanceof Reason.Failed) {
      return (cause.step().isEmpty() ? "" : "step " + cause.step() + ": ")
          + (cause.scenario().isEmpty() ? "" : cause.scenario() + ": ")
          + text;
    }
    int colon = text.contains(":") ? text.indexOf(':') : text.length();
    return text.substring(0, colon)
        + (cause.scenario().isEmpty() ? "" : " (" + cause.scenario() + ")")
        + (cause.step().isEmpty() ? "" : " in step " + cause.step())
        + text.substring(colon);
  }

  private static String write(Reason reason) {
    if (reason instanceof Reason.Output output) {
      return count(output) + "got " + quote(output.got()) + ", want " + quote(output.want());
    } else if (reason instanceof Reason.CutOutput output) {
      return count(output) + "got " + output.rest();
    } else if (reason instanceof Reason.SidecarForm form) {
      return count(form) + "differs from its sidecar only by " + form.difference();
    } else if (reason instanceof Reason.Status status) {
      return withError("exit, got " + status.got() + ", want " + status.want(), status.error());
    } else if (reason instanceof Reason.Aborted aborted) {
      return withError(aborted.how(), aborted.error());
    } else if (reason instanceof Reason.Failed failed) {
      return failed.message();
    } else if (reason instanceof Reason.Stopped stopped) {
      return stopped.bound();
    } else if (reason instanceof Reason.Reference reference) {
      return "reference " + reference.what();
    } else if (reason instanceof Reason.Lacks lacks) {
      return "the host lacks " + lacks.what();
    }
    return reason instanceof Reason.Stated stated ? stated.text() : "";
  }

  private static String count(Reason.WrongOutput output) {
    return output.channel().label()
        + ", "
        + output.lines()
        + (output.lines() == 1 ? " line" : " lines")
        + ": ";
  }

  private static String quote(Reason.Quote quote) {
    return switch (quote.form()) {
      case NOTHING -> "nothing";
      case LINE -> "\"" + quote.text() + "\"";
      case NO_NEWLINE -> "\"" + quote.text() + "\" (no newline)";
    };
  }

  private static String withError(String start, String error) {
    return error.isEmpty() ? start : start + ": " + error;
  }
}
