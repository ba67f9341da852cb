package dev.specsweep.sweep.testbed.inputs;

import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.limits.Invocation;
import dev.specsweep.limits.os.Os;
import dev.specsweep.record.host.Caller;
import dev.specsweep.sweep.Workspace;
import dev.specsweep.sweep.config.ConfigFile;
import dev.specsweep.sweep.project.Project;
import dev.specsweep.sweep.testbed.sandbox.Commands;
import dev.specsweep.sweep.text.ShellWords;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DyldVariablesTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void programs() {
    ws.spec("a.sh", "echo");
    ws.shell(
        """
        cp /bin/sh own
        ln -s /bin/sh link
        echo '#! /usr/bin/env sh' >script
        echo "#!$PWD/own" >own-script
        chmod +x script own-script
        """);
  }

  private List<String> warnings(String program, String more, Os os) {
    ws.write(
        "specsweep.toml",
        """
        suite = { root = "specs", include = ["*.sh"] }
        reference.command = ["./own", "{spec}"]
        subject.command = ["%s", "{spec}"]
        %s
        """
            .formatted(program, more));
    Caller caller = new Caller(ws.root(), ws.environment);
    Project project = Project.of(caller, ConfigFile.read(caller, ws.path("specsweep.toml")));
    return DyldVariables.warnings(project, new Commands(project.config(), caller), os);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "/bin/sh|env.set.DYLD_X = 'a'|subject.command: macOS removes DYLD_X when it starts /bin/sh",
        "./script|subject.env.DYLD_X = 'a'|DYLD_X when it starts /usr/bin/env",
        "./link|override = [{ match = 'a.sh', env.DYLD_X = 'a' }]|DYLD_X when it starts",
        "./own|env.pass = ['DYLD_X']|env.pass: macOS removes DYLD_X"
      })
  void aVariableThatIsLostIsNamedOnMacOsAlone(String program, String more, String warning) {
    assertThat(warnings(program, more, Os.MACOS)).singleElement().asString().contains(warning);
    assertThat(warnings(program, more, Os.LINUX)).isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "./own,env.set.DYLD_X = 'a'",
    "./own-script,env.set.DYLD_X = 'a'",
    "./own,env.pass = ['DYLD_SEEN']",
    "/bin/sh,reference.env.DYLD_X = 'a'",
    "/bin/sh,env.set.LD_LIBRARY_PATH = 'a'"
  })
  void aVariableThatArrivesIsNot(String program, String more) {
    ws.environment.put("DYLD_SEEN", "a");
    assertThat(warnings(program, more, Os.MACOS)).isEmpty();
  }

  @Test
  void aRepeatCommandSetsItAgainBehindAShell() {
    ws.shell("cp own a=b");
    String command =
        ShellWords.command(
            new Invocation(
                ws.path("a=b").toString(),
                List.of("sh", "-c", "echo \"$DYLD_X\""),
                Map.of("DYLD_X", "it's here"),
                ws.root().toString(),
                Invocation.NO_INPUT),
            Map.of());
    // The shell starts without the variable, as it does on macOS.
    assertThat(ws.shell(command.replace(" /bin/sh -c", " env -i /bin/sh -c")))
        .isEqualTo("it's here\n");
  }
}
