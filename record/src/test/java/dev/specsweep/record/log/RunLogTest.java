package dev.specsweep.record.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.CompareRules;
import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.Transcript;
import dev.specsweep.classifier.text.LeakRules;
import dev.specsweep.classifier.text.Redactor;
import dev.specsweep.limits.Bound;
import dev.specsweep.limits.ByteSize;
import dev.specsweep.limits.Ending;
import dev.specsweep.limits.Folders;
import dev.specsweep.limits.Outcome;
import dev.specsweep.limits.Usage;
import dev.specsweep.limits.WorkFolder;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.json.Json;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import dev.specsweep.record.text.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Size;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RunLogTest {
  @TempDir Path folder;

  @BeforeAll
  static void loadTheSystemCalls() {
    WorkFolder.open().close();
  }

  private static Measurement measurement(String spec, Ending ending) {
    Duration time = Duration.ofMillis(12);
    ByteSize size = ByteSize.mebibytes(2);
    Usage usage = new Usage(time, time, time, time, Duration.ZERO, size, size, size);
    return new Measurement(
        spec,
        null,
        "subject",
        null,
        null,
        RunFigures.of(new Outcome(ending, usage)),
        false,
        null,
        null,
        false,
        1,
        12000);
  }

  @Test
  void aMeasurementIsOneLineOfJson() {
    assertThat(
            Json.line(measurement("a.sh", new Ending.Exceeded(Bound.CPU, new Ending.Signalled(9)))))
        .isEqualTo(
            "{\"spec\":\"a.sh\",\"side\":\"subject\",\"cpu_ms\":24,\"wall_ms\":12,\"peak_rss_kib\":2048,\"signal\":\"SIGKILL\",\"bound\":\"cpu\","
                + "\"user_us\":12000,\"system_us\":12000,\"wall_us\":12000,\"blocked_ms\":12,\"output_bytes\":2097152,\"scratch_bytes\":2097152,"
                + "\"cached\":false,\"discarded\":false,\"worker\":1,\"start_us\":12000}\n");
  }

  @Property(seed = "8")
  void anyNameSurvivesTheLog(@ForAll @Size(max = 20) byte[] name) {
    Measurement run = measurement(OsText.decode(name), new Ending.Exited(0));
    String line = new String(Json.line(run).getBytes(UTF_8), UTF_8);
    assertThat(line.indexOf('\n')).isEqualTo(line.length() - 1);
    assertThat(JsonReader.read(line, Measurement.class)).contains(run);
  }

  @Test
  void aLineThatWasCutShortIsDroppedWhenTheLogIsOpenedAgain() throws IOException {
    StateFolder state = new StateFolder(folder, StateFolder.USUAL_CONFIG);
    Path path;
    try (RunLog log = state.newLog("run", Instant.EPOCH)) {
      log.add(new Row(new SpecId("a"), Judgement.MATCH));
      path = log.folder();
    }
    Files.writeString(path.resolve("rows.tsv"), "b\tDIFF\tstdo", StandardOpenOption.APPEND);
    try (RunLog log = state.open(path)) {
      log.add(new Row(new SpecId("c"), Judgement.MATCH));
      assertThat(log.rows()).containsOnlyKeys(new SpecId("a"), new SpecId("c"));
    }
  }

  @Test
  void oldLogsArePrunedButNeitherALiveOneNorTheLastRun() throws IOException {
    StateFolder state = new StateFolder(folder, StateFolder.USUAL_CONFIG);
    state.newLog("run", Instant.ofEpochSecond(1)).close();
    try (RunLog live = state.newLog("verify", Instant.ofEpochSecond(2))) {
      for (int i = 10; i < 30; i++) {
        state.newLog("check", Instant.ofEpochSecond(i)).close();
      }
      assertThat(live.folder()).exists();
    }
    assertThat(folder.resolve(".specsweep/runs/19700101-000001-000-run")).exists();
    assertThat(Folders.list(folder.resolve(".specsweep/runs"))).hasSize(13);
    assertThat(folder.resolve(".specsweep/runs/latest").toRealPath())
        .hasFileName("19700101-000029-000-check");
    assertThat(folder.resolve(".specsweep/.gitignore")).hasContent("*");
  }

  @Test
  void aLogsOutputAndTheOldLogsAreCappedBySize() {
    StateFolder state = new StateFolder(folder, StateFolder.USUAL_CONFIG);
    Map<String, Transcript> sides =
        Map.of("subject", new Transcript(new Ending.Exited(0), "x".repeat(1 << 20), ""));
    List<Path> logs = new ArrayList<>();
    for (int sweep = 0; sweep < 7; sweep++) {
      try (RunLog log = state.newLog("check", Instant.ofEpochSecond(sweep))) {
        IntStream.range(0, 70)
            .forEach(
                i ->
                    log.output()
                        .keep(
                            new SpecId("s" + i),
                            sides,
                            CompareRules.DEFAULT,
                            new Redactor(LeakRules.BUILT_IN, Map.of(), Map.of())));
        assertThat(Folders.size(log.folder())).isBetween(60L << 20, KeptOutput.LARGEST);
        assertThat(List.of(log.output().has(new SpecId("s0")), log.output().has(new SpecId("s69"))))
            .containsExactly(true, false);
        logs.add(log.folder());
      }
    }
    assertThat(logs).filteredOn(Files::exists).isEqualTo(logs.subList(2, 7));
  }

  @Test
  void aFilesCasesAreReadBackAllOrNotAtAll() {
    String entry =
        RowEntries.write(
            new Row(new SpecId("a"), Judgement.MATCH),
            Map.of("x", Judgement.MATCH, "y", Judgement.MATCH),
            RecordVersion.V2);
    for (int cut = 0; cut <= entry.length(); cut++) {
      Path log = Folders.create(folder.resolve("log" + cut));
      TextFiles.write(log.resolve(RunLog.ROWS), entry.substring(0, cut));
      try (RunLog resumed = new RunLog(log)) {
        assertThat(resumed.rows()).hasSize(cut == entry.length() ? 3 : 0);
        resumed.add(new Row(new SpecId("a"), Judgement.MATCH), Map.of("z", Judgement.MATCH));
        assertThat(resumed.rows().keySet()).map(SpecId::name).containsExactly("a", "a::z");
      }
    }
  }
}
