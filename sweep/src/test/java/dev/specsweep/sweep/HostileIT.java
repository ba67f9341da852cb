package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.text.Lines;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The hostile suite gives one record, whoever starts it and however. */
class HostileIT {
  private static final Path SUITE = Workspace.CHECKOUT.resolve("sweep/src/test/hostile");
  private static final String AS_NOBODY = "setpriv --reuid 65534 --regid 65534 --clear-groups ";
  private static final String AWKWARD_CALLER =
      "trap '' INT QUIT; umask 077; ulimit -S -s 4000; exec 7</dev/null; export LC_ALL=C TZ=Asia/Tokyo TMPDIR=$OUTSIDE\n";

  private static String first;

  @RegisterExtension final Workspace ws = new Workspace();

  private Launched start(String isolation, String prefix, String folder, int workers) {
    Needs.programs("perl");
    Needs.isolation(isolation);
    ws.tagRuns();
    ws.environment.put("SUITE", SUITE.toString());
    ws.shell(
        "cp -R \"$SUITE\" '"
            + folder
            + "'; printf '[sandbox]\\nisolation = \""
            + isolation
            + "\"\\n' >> '"
            + folder
            + "/specsweep.toml'; chmod a+rwx '"
            + folder
            + "'");
    return ws.start("cd '" + folder + "'\n" + prefix + "$SPECSWEEP run -j " + workers);
  }

  private void sweep(String isolation, String prefix, String folder, int workers)
      throws IOException {
    start(isolation, prefix, folder, workers).finish().exits(0);
    assertOneRecordAndNoSurvivor(folder);
  }

  private void assertOneRecordAndNoSurvivor(String folder) throws IOException {
    assertThat(ws.survivors()).isEmpty();
    String record = ws.read(folder + "/record/verdicts.tsv");
    List<String> rows = Lines.of(record).filter(line -> !line.startsWith("#")).toList();
    List<String> expected = Files.readAllLines(SUITE.resolve("expected.tsv"));
    assertThat(rows).zipSatisfy(expected, (row, start) -> assertThat(row).startsWith(start));
    first = first == null ? record : first;
    assertThat(record).isEqualTo(first);
  }

  @Test
  void atOneWorker() throws IOException {
    sweep("auto", "", "suite", 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  @Tag("volume")
  void atSixWorkersForAnAwkwardCaller(String isolation) throws IOException {
    sweep(isolation, AWKWARD_CALLER, "another pâth", 6);
  }

  @ParameterizedTest
  @ValueSource(strings = {"private", "shared"})
  void asAnOrdinaryUser(String isolation) throws IOException {
    Needs.root();
    Needs.programs("setpriv");
    sweep(isolation, AS_NOBODY, "suite", 6);
  }

  /** The daemon leaves its group before any sample, so it outlives its run. */
  @Test
  void byProcessGroupOnlyTheDaemonEscapes() throws IOException {
    start("auto", "SPECSWEEP_PORTABLE=1 ", "suite", 6).finish().exits(0);
    List<ProcessHandle> left =
        ws.survivors().stream().flatMap(pid -> ProcessHandle.of(pid).stream()).toList();
    assertThat(left).allMatch(one -> one.info().commandLine().orElse("").endsWith("sleep 48"));
    left.forEach(ProcessHandle::destroyForcibly);
    Workspace.await("the daemons' end", () -> ws.survivors().isEmpty());
    assertOneRecordAndNoSurvivor("suite");
  }

  @Test
  @Tag(Load.TAG)
  void besideFourBusyLoopsForEachCore() throws IOException {
    List<String> modes = List.of("private", "shared");
    Load.start(ws);
    List<Launched> sweeps = modes.stream().map(mode -> start(mode, "", mode, 6)).toList();
    sweeps.forEach(sweep -> sweep.finish().exits(0));
    for (String mode : modes) {
      assertOneRecordAndNoSurvivor(mode);
    }
  }
}
