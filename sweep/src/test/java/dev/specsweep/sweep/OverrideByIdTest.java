package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class OverrideByIdTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @ParameterizedTest
  @ValueSource(strings = {"[split]\nat = '^#### (.*)'", "[cases]\nprotocol = 'tap'"})
  void anIdNamesItsCaseAloneAndAnyOtherTextIsAGlob(String cases) {
    ws.config(
        cases
            + """

            [[override]]
            match = ['x.sh::.[0]', 'x.sh::a{', 'x.sh::[bc]']
            skip = "later"
            [[override]]
            match = 'x.sh::d?'
            known = "a gap"
            tags = "some"
            """);
    StringBuilder spec = new StringBuilder("echo 1..6\n");
    for (String name : new String[] {".[0]", ".0", "a{", "b", "d?", "de"}) {
      spec.append(
          "#### " + name + "\n[ $1 = reference ] || printf 'not '; echo 'ok - " + name + "'\n");
    }
    ws.spec("x.sh", spec.toString());
    Reply run = ws.run("run").exits(0);
    assertThat(run.out()).contains("3 DIFF, 3 SKIP; 1 known");
    assertThat(run.err()).doesNotContain("matches no spec");
    assertThat(ws.rows())
        .contains("x.sh::.[0]\tSKIP\tlater", "x.sh::a{\tSKIP\tlater", "x.sh::b\tSKIP\tlater");
    assertThat(ws.run("matrix", "--tag", "some", "--format", "markdown").exits(0).out())
        .contains("(0/1), 0 skipped, 1 known");
  }

  @Test
  void soDoesAFilesIdAndWhatIsNeitherIsRefused() {
    ws.config("[[override]]\nmatch = ['a[1].sh', 'b[.sh', 'c\\td.sh']\nskip = 'later'\n");
    for (String name : new String[] {"a[1].sh", "a1.sh", "b[.sh", "c\td.sh", "ctd.sh"}) {
      ws.spec(name, "echo");
    }
    ws.run("run").exits(0);
    assertThat(ws.rows())
        .filteredOn(row -> !row.endsWith("\tSKIP\tlater"))
        .containsExactly("a1.sh\tMATCH", "ctd.sh\tMATCH");
    ws.config("[[override]]\nmatch = 'z[.sh'\nskip = 'later'\n");
    ws.run("run").refuses("override.match", "has a [ that is not closed");
  }
}
