package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What git prints is read alike under any of the user's settings. */
class GitSettingsTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aRecordInASignedCommit() {
    Needs.programs("git");
    ws.config("");
    ws.spec("a.sh", "echo 1");
    ws.run("run").exits(0);
    ws.write(
        "gpg",
        "#!/bin/sh\ncat >/dev/null; echo '\n[GNUPG:] SIG_CREATED ' >&2; echo '-----BEGIN PGP SIGNATURE-----'\n");
    ws.shell(
        "chmod +x gpg; git init -q; git config gpg.program \"$PWD/gpg\"; git config log.showSignature true; git add -A;"
            + "git -c user.name=test -c user.email=test@example.invalid commit -q -S -m one");
  }

  @Test
  void theReportKeepsItsHistory() {
    ws.run("report", "--html", "page.html").exits(0);
    assertThat(ws.read("page.html")).contains(ws.shell("git rev-parse --short HEAD").strip());
  }

  @Test
  void aRefusalGetsItsRemedyInAnyLanguage() {
    ws.environment.putAll(
        Map.of("LANG", "C.UTF-8", "LANGUAGE", "de", "GIT_TEST_ASSUME_DIFFERENT_OWNER", "1"));
    ws.run("check", "--against", "HEAD").refuses("safe.directory");
  }
}
