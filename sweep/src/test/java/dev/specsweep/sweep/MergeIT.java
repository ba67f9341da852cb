package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class MergeIT {
  @RegisterExtension final Workspace ws = new Workspace();

  /** The shell block that follows a heading in the manual. */
  private static String documented(String heading) throws IOException {
    String page = Files.readString(Workspace.CHECKOUT.resolve("docs/team.md"));
    int start = page.indexOf("```sh\n", page.indexOf(heading)) + "```sh\n".length();
    return page.substring(start, page.indexOf("```", start));
  }

  @Test
  void branchesThatFixAdjacentSpecsMergeAsTheManualSays() throws IOException {
    Needs.programs("git");
    ws.config("");
    List.of("g/a.sh", "g/b.sh", "g/c.sh").forEach(name -> ws.spec(name, "echo $1"));
    ws.write("bin/specsweep", "#!/bin/sh\nexec $SPECSWEEP \"$@\"\n");
    ws.environment.put("PATH", ws.root() + "/bin:" + ws.environment.get("PATH"));
    ws.shell(
        "chmod +x bin/specsweep; git init -q -b main; git config user.name test; git config user.email test@example.invalid\n"
            + documented("## Merging"));
    ws.shell(
        """
        fix() { for spec; do echo 'echo same' > "specs/g/$spec.sh"; done; specsweep run; git add .; git commit -qm fix; }
        fix
        git checkout -qb other; fix a
        git checkout -q main; fix b c
        git merge other
        """);
    assertThat(ws.rows()).containsExactly("g/a.sh\tMATCH", "g/b.sh\tMATCH", "g/c.sh\tMATCH");
    ws.run("gate").exits(1);
    ws.run("report", "--status").exits(0);
    ws.run("check").exits(0);
    ws.run("gate").exits(0);
  }
}
