package dev.specsweep.sweep.cli;

import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.gates.Input;
import dev.specsweep.gates.perf.assess.Assessment;
import dev.specsweep.gates.perf.assess.AssessmentPage;
import dev.specsweep.limits.Fault;
import dev.specsweep.record.files.RealPaths;
import dev.specsweep.record.host.Caller;
import dev.specsweep.record.text.TextFiles;
import dev.specsweep.sweep.config.EvidenceFile;
import dev.specsweep.sweep.context.Context;
import dev.specsweep.sweep.report.Terminal;
import java.nio.file.Path;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    footer = "specsweep perf assess evidence.toml",
    name = "assess",
    description =
        "Turn the evidence for an optimisation into an assessment. Exits 0 only on accept.")
final class PerfAssessCommand implements Action {
  @Mixin ConfigOption config;
  @Mixin JsonOption json;

  @Option(
      names = "--template",
      description = "Write an empty evidence file: to EVIDENCE, or else to stdout.")
  boolean template;

  @Option(
      names = "--out",
      paramLabel = "FILE",
      description = "Default: performance-assessment.md, beside the evidence.")
  @Nullable String out;

  @Parameters(arity = "0..1", paramLabel = "EVIDENCE", description = "The evidence, in TOML.")
  @Nullable String name;

  @Override
  public int run(Context context, Terminal terminal) {
    Caller caller = context.caller();
    if (name == null) {
      if (!template) {
        throw new Fault(
            "assess needs an evidence file; start one with `specsweep perf assess --template evidence.toml`");
      }
      terminal.emit(EvidenceFile.template());
      return Exit.DONE;
    }
    Path evidence = caller.resolve(name);
    Path page =
        template
            ? evidence
            : OutputFile.named(
                    "--out", out, caller, out == null ? Optional.empty() : config.fileIfAny(caller))
                .orElse(evidence.resolveSibling(AssessmentPage.NAME));
    if (RealPaths.isSame(page, evidence)) {
      throw new Fault(name + " exists, and would be overwritten; name another file to write");
    }
    if (template) {
      TextFiles.write(evidence, EvidenceFile.template());
      terminal.say("Wrote " + Escapes.printable(name) + ".");
      return Exit.DONE;
    }
    Assessment assessment = new Assessment(EvidenceFile.read(new Input(evidence, name)));
    if (assessment
        .evidence()
        .profile()
        .file()
        .filter(profile -> RealPaths.isSame(profile.path(), page))
        .isPresent()) {
      throw new Fault("--out: that file is the evidence's profile; name another");
    }
    TextFiles.write(page, AssessmentPage.render(assessment));
    Assessment.Decision decision = assessment.decide();
    json.print(
        terminal,
        assessment::json,
        () -> {
          terminal.say(
              terminal.paint(Terminal.Ink.BOLD, decision.status().label())
                  + ": "
                  + decision.reason());
          assessment.gaps().forEach(gap -> terminal.say("  missing: " + gap.item()));
          terminal.say("Wrote " + Escapes.printable(caller.show(page)) + ".");
        });
    return Exit.of(decision.status() == Assessment.Status.ACCEPT);
  }
}
