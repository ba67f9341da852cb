package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.IOException;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/**
 * The tests share a checkout where they can, since the launcher takes seconds to make an archive.
 */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("delivery")
class LauncherIT {
  private final Workspace ws = new Workspace();

  /** A checkout with this build's jar, and a Maven that notes its call and leaves the jar newer. */
  @BeforeAll
  void aCheckout() throws IOException {
    ws.beforeEach(null);
    ws.environment.put("CHECKOUT", Workspace.CHECKOUT.toString());
    ws.environment.put("JAVA_HOME", System.getProperty("java.home"));
    ws.environment.put("PATH", ws.root() + "/bin:" + ws.environment.get("PATH"));
    ws.write(
        "bin/mvn",
        "#!/bin/sh\necho maven was here; touch pom.xml.seen sweep/target/specsweep.jar\n");
    ws.shell(
        """
        chmod +x bin/mvn
        mkdir -p 'chéck out/sweep/target' 'chéck out/sweep/src/main' links/deeper
        cd 'chéck out'
        cp "$CHECKOUT/specsweep" .; touch -t 200001010000 pom.xml sweep/pom.xml sweep/src/main
        cp "$CHECKOUT/sweep/target/specsweep.jar" sweep/target
        ln -s '../chéck out/specsweep' ../links/one; ln -s ../one ../links/deeper/two
        """);
  }

  @AfterAll
  void clearUp() {
    ws.afterEach(null);
  }

  @Test
  void itRunsThroughSymlinksFromAnyFolderInAnyLocaleWithoutAWord() {
    Reply reply =
        ws.start(
                "cd links; LC_ALL=C deeper/two exec --env LC_ALL sh -c 'echo $LC_ALL; basename $PWD'")
            .finish()
            .exits(0);
    assertThat(reply.out() + reply.err()).isEqualTo("C\nlinks\n");
  }

  @Test
  void itBuildsOnStderrOnlyWhenASourceIsNewer() {
    ws.shell(
        "touch -t 200101010000 ch*/sweep/target/specsweep.jar; touch -t 200201010000 ch*/sweep/src/main");
    Reply reply = ws.start("links/one --version").finish().exits(0);
    assertThat(reply.out()).matches("specsweep \\d+\\.\\d+\\.\\d+\n");
    assertThat(reply.err()).contains("maven was here");
    assertThat(ws.start("links/one --version").finish().exits(0).err()).isEmpty();
  }

  @Test
  void withoutATempFolderItMakesNoArchiveAmongTheCallersFiles() {
    ws.write("project/specsweep.toml", "mine");
    ws.shell(
        """
        mkdir -p prefix/bin prefix/lib/specsweep
        cp ch*/specsweep prefix/bin; cp ch*/sweep/target/specsweep.jar prefix/lib/specsweep
        cd project; TMPDIR=/nonexistent ../prefix/bin/specsweep --version
        """);
    assertThat(ws.read("project/specsweep.toml")).isEqualTo("mine");
  }

  @Test
  void classesComeFromAnArchiveWhichIsMadeOnceForEachJava() {
    Needs.programs("busybox", "flock", "perl");
    ws.write(
        "jdk/bin/java",
        """
        #!/bin/sh
        case "$*" in *-Xshare:dump*) echo made >>'%s/archives' ;; esac
        exec '%s/bin/java' "$@"
        """
            .formatted(ws.root(), System.getProperty("java.home")));
    // Java 17 archives no class of a jar whose path has a space or an accent.
    ws.shell("chmod +x jdk/bin/java; cp -Rp ch* plain; rm -f plain/sweep/target/*.jsa*");
    String launch = "JAVA_HOME=$PWD/jdk plain/specsweep";
    // As on macOS, one launcher has Perl, no flock, and tools that are not GNU's.
    // Both have one ls, since another's columns would make the archive seem outdated.
    ws.shell(
        """
        mkdir tools; ln -s "$(command -v perl)" "$(command -v ls)" tools
        for tool in cat echo find grep mkdir mktemp mv rm sed sh sleep uname; do
          ln -s "$(command -v busybox)" tools/$tool
        done
        """);
    ws.start("PATH=$PWD/tools " + launch + " --version & " + launch + " --version && wait $!")
        .finish()
        .exits(0);
    // Java 25 leaves picocli's classes out of any archive.
    String archived =
        Runtime.version().feature() <= 21 ? "picocli.CommandLine" : "dev.specsweep.sweep.cli.Main";
    assertThat(
            ws.start("_JAVA_OPTIONS=-Xlog:class+load " + launch + " --help")
                .finish()
                .exits(0)
                .out())
        .contains(" " + archived + " source: shared objects file");
    assertThat(ws.read("archives")).isEqualTo("made\n");

    // A package's files keep the time at which they were built.
    ws.shell("touch -t 200101010000 jdk/bin/java");
    ws.start("PATH=$PWD/tools " + launch + " --version").finish().exits(0);
    assertThat(ws.read("archives")).isEqualTo("made\nmade\n");
  }

  @Test
  void anArchiveThatIsCutShortIsMadeAgain() {
    String version = ws.start("links/one --version").finish().exits(0).out();
    ws.shell(
        "cd ch*/sweep/target && head -c 4000000 specsweep.jsa >cut && mv -f cut specsweep.jsa");
    Reply reply = ws.start("links/one --version").finish().exits(0);
    assertThat(reply.out() + reply.err()).isEqualTo(version);
  }

  @Test
  void itBecomesTheJvmSoThatSignalsReachIt() {
    Launched launched = ws.start("exec links/one exec sh -c \"touch $OUTSIDE/running; sleep 30\"");
    ws.awaitMark("running");
    assertThat(launched.process().info().command()).get().asString().endsWith("/java");
    launched.signal("TERM");
    launched.finish().exits(143);
  }

  @Test
  void theExampleGivesARecordWithRealDifferences() {
    Needs.programs("dash", "bash");
    ws.shell(
        "cp -R \"$CHECKOUT/examples/shell\" example; rm -rf example/record example/.specsweep");
    JsonNode counts =
        ws.start("links/one run -c example --json").finish().exits(0).json().get("counts");
    assertThat(counts.get("MATCH").asInt()).isGreaterThan(15);
    assertThat(counts.get("DIFF").asInt()).isGreaterThan(15);
  }
}
