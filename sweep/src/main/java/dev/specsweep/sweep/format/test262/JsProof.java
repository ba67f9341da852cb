package dev.specsweep.sweep.format.test262;

import dev.specsweep.classifier.Classifier;
import dev.specsweep.classifier.Excerpt;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.limits.Fault;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.config.Interpreter;
import dev.specsweep.sweep.config.Placeholders;
import dev.specsweep.sweep.config.Spelling;
import dev.specsweep.sweep.config.Test262Settings;
import dev.specsweep.sweep.format.Launch;
import dev.specsweep.sweep.format.Scenario;
import dev.specsweep.sweep.format.Sides;
import dev.specsweep.sweep.format.SuiteFiles;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A trivial test that an engine must pass, or must fail. A command that passes everything, or
 * nothing, would otherwise give a full and false record.
 */
record JsProof(
    Interpreter engine,
    JsHost host,
    int sum,
    List<String> harness,
    SuiteFiles files,
    ConfigFile config)
    implements Scenario {
  private static final String FILE = "proof.js";

  private JsCase test() {
    return new JsCase(
        Placeholders.STAGED + "/" + FILE,
        "assert.sameValue(1 + 1, " + sum + ");",
        FrontMatter.of(""),
        JsCase.Mode.SLOPPY,
        harness);
  }

  @Override
  public Launch launch(Interpreter by) {
    Launch launch = host.launch(test(), files);
    Map<String, byte[]> staged = new HashMap<>(launch.files());
    staged.put(FILE, OsText.encode(test().source()));
    return new Launch(staged, launch.arguments(), Optional.empty());
  }

  @Override
  public Judgement judge(Sides answers, Classifier classifier) {
    Transcript run = engine.isReference() ? answers.reference() : answers.subject();
    JsResult result = JsResult.of(test(), host, run, files, classifier);
    if (sum == 2 ? !(result instanceof JsResult.Passed) : !(result instanceof JsResult.Failed)) {
      throw unproven((sum == 2 ? "pass" : "fail") + " a test that asserts 1 + 1 === " + sum, run);
    }
    if (sum != 2 && host == JsHost.PLAIN && run.succeeded()) {
      throw unproven("exit with an error when a test throws", run);
    }
    return Judgement.MATCH;
  }

  private Fault unproven(String duty, Transcript run) {
    return config.bad(
        Test262Settings.NAME,
        engine.isReference() ? "reference-host" : "host",
        "under the "
            + Spelling.of(host)
            + " host the "
            + (engine.isReference() || config.subject().isEmpty()
                ? engine.name()
                : "subject " + config.subject())
            + " does not "
            + duty
            + " ("
            + run.ending()
            + "), so no verdict would mean anything; check "
            + (engine.isReference() || config.subject().isEmpty()
                ? engine.name()
                : "subjects." + config.subject())
            + ".command and the host"
            + Excerpt.first(new JsEvents(test(), host, run, files).visible()));
  }
}
