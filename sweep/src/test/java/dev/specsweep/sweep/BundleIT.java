package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInstance;

/** The tarball that brings its own Java, as the GitHub action installs it. */
@TestInstance(TestInstance.Lifecycle.PER_CLASS)
@Tag("delivery")
class BundleIT {
  private static final String ACTION =
      "GITHUB_ACTION_PATH=$CHECKOUT GITHUB_SERVER_URL=file://$PWD GITHUB_PATH=path RUNNER_TEMP=$PWD"
          + " TARBALL= REPOSITORY=owner/name \"$CHECKOUT/scripts/action\"";

  private final Workspace ws = new Workspace();

  @BeforeAll
  void installedFromARelease() throws IOException {
    ws.beforeEach(null);
    Needs.programs("curl");
    ws.environment.put("CHECKOUT", Workspace.CHECKOUT.toString());
    ws.environment.put("JAVA_HOME", System.getProperty("java.home"));
    // GZIP only makes it quicker.
    ws.shell(
        """
        umask 077
        plain=$(echo "$CHECKOUT"/sweep/target/specsweep-*.tar.gz); version=${plain##*/specsweep-}
        GZIP=-1 "$CHECKOUT/scripts/bundle" "$plain" "owner/name/releases/download/v${version%.tar.gz}"
        """
            + ("VERSION= " + ACTION));
    ws.environment.put("PREFIX", ws.read("path").replace("/bin\n", ""));
    ws.environment.put("PATH", ws.read("path").strip() + ":" + ws.environment.get("PATH"));
    ws.environment.put("JAVA_HOME", "/nonexistent");
  }

  @AfterAll
  void clearUp() {
    ws.afterEach(null);
  }

  /** JNA, OSHI, SnakeYAML, Caffeine, Jackson's mapper and the XML writer each load here. */
  @Test
  void itsJavaRunsEachLibraryAndTakesTheArchive() {
    Needs.programs("qjs");
    ws.config("");
    ws.spec("a.sh", "sleep 0.2");
    assertThat(ws.shell("SPECSWEEP_PORTABLE=1 specsweep run")).contains("1 MATCH");
    ws.shell("specsweep check --junit junit.xml");
    assertThat(ws.read("junit.xml")).contains("<testcase");
    assertThat(ws.shell("_JAVA_OPTIONS=-Xlog:class+load specsweep profile"))
        .contains(" com.fasterxml.jackson.databind.ObjectMapper ")
        .contains(" dev.specsweep.sweep.cli.Main source: shared objects file");

    ws.write(
        "es/harness/assert.js",
        "function assert(ok) { if (!ok) throw new Error(); }\nassert.sameValue = (a, b) => assert(a === b);\n");
    ws.write("es/harness/sta.js", "");
    ws.write("es/test/a.js", "/*---\ndescription: >\n  a\nflags: [raw]\n---*/\n");
    ws.write(
        "es/specsweep.toml",
        """
        suite = { format = "test262", root = ".", include = ["test/*.js"] }
        subject.command = ["qjs"]
        test262.host = "quickjs"
        """);
    assertThat(ws.shell("specsweep run -c es")).contains("1 MATCH");
  }

  @Test
  void itsJavaHasEachModuleThatOurClassesName() {
    StringWriter out = new StringWriter();
    String jar = ws.environment.get("PREFIX") + "/lib/specsweep/specsweep.jar";
    PrintWriter writer = new PrintWriter(out);
    ToolProvider.findFirst("jdeps")
        .orElseThrow()
        .run(
            writer,
            writer,
            "--print-module-deps",
            "--ignore-missing-deps",
            "--no-recursive",
            "-include",
            "dev\\.specsweep\\..*",
            jar);
    assertThat(ws.shell("$PREFIX/lib/specsweep/java/bin/java --list-modules").split("@.*\n"))
        .contains(out.toString().strip().split(","));
  }

  @Test
  void itsJavaIsInstalledWholeForAllUsersAndGoesWithTheNextInstall() {
    assertThat(
            ws.shell(
                """
                umask 077; mkdir bundled plain
                tar -xzf owner/name/releases/download/*/* -C bundled --strip-components=1
                mkdir -p prefix/lib/specsweep/java; touch prefix/lib/specsweep/java/old
                bundled/scripts/install prefix >&2
                diff -r bundled/lib prefix/lib
                find prefix/lib/specsweep/java ! -type l ! -perm -004
                tar -xzf "$CHECKOUT"/sweep/target/specsweep-*.tar.gz -C plain --strip-components=1
                plain/scripts/install prefix >&2
                ls prefix/lib/specsweep
                """))
        .isEqualTo("specsweep.jar\n");

    Reply refused =
        ws.start(
                "printf '\\177ELF\\0' >bundled/lib/specsweep/java/bin/java; bundled/scripts/install other")
            .finish()
            .exits(2);
    assertThat(refused.err()).contains("Java does not start here");
    assertThat(ws.path("other")).doesNotExist();
  }

  @Test
  void theActionNamesAReleaseThatIsNotThere() {
    assertThat(ws.start("VERSION=v0.0.1 " + ACTION).finish().exits(2).out())
        .contains("::error", "/owner/name/releases/download/v0.0.1/specsweep-0.0.1-");
  }
}
