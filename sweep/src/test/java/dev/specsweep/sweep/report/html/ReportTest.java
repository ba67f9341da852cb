package dev.specsweep.sweep.report.html;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.specsweep.record.json.JsonReader;
import dev.specsweep.sweep.Needs;
import dev.specsweep.sweep.Workspace;
import java.io.IOException;
import java.nio.file.Files;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag("slow")
class ReportTest {
  @RegisterExtension final Workspace ws = new Workspace();

  @BeforeEach
  void aRecord() throws IOException {
    ws.config("");
    ws.spec(
        "bytes/markup.sh",
        Files.readString(
            Workspace.CHECKOUT.resolve("sweep/src/test/hostile/specs/bytes/markup.sh")));
    ws.spec(
        "<img src=x onerror=alert(1)>/<!--<script>.sh", "echo /home/someone/secret", "{@script}");
    IntStream.range(0, 60).forEach(i -> ws.spec("fine/" + i + ".sh", "echo"));
    ws.run("run").exits(0);
  }

  /** Opens the page in Chromium, runs a script in it, and gives what that returns. */
  private JsonNode inBrowser(String script) {
    Needs.programs("chromium");
    ws.run("report", "--html", "page.html").exits(0);
    ws.write(
        "test.html",
        ws.read("page.html")
            .replace(
                "</body>",
                "<script>const $ = (s) => [...document.querySelectorAll(s)]; const texts = (s) => $(s).map((e) => e.textContent);"
                    + "document.title = encodeURIComponent(JSON.stringify((() => {"
                    + script
                    + "})()));</script></body>"));
    String dom =
        ws.shell(
            "chromium --headless --disable-gpu --disable-quic --no-first-run --disable-background-networking --disable-component-update --disable-sync"
                + " $([ $(id -u) = 0 ] && echo --no-sandbox) --user-data-dir=$PWD/profile --dump-dom file://$PWD/test.html");
    return JsonReader.tree(
            java.net.URLDecoder.decode(
                dom.substring(dom.indexOf("<title>") + 7, dom.indexOf("</title>")), UTF_8))
        .orElseThrow();
  }

  @Test
  void filteringSortingAndDiffsWorkAndMarkupStaysText() {
    Needs.programs("git");
    ws.shell(
        "git init -q; git add record; git -c user.name=test -c user.email=test@example.invalid commit -qm one");
    JsonNode seen =
        inBrowser(
            """
            const seen = { first: $("#specs > tbody > tr").length };
            $("#specs > tfoot button")[0].click();
            seen.all = $("#specs > tbody > tr").length;
            $("#specs th button")[0].click();
            seen.last = texts("#specs > tbody td")[0];
            $("#totals button")[1].click();
            seen.diffs = texts("#count")[0];
            const search = $("#search")[0];
            search.value = "MARKUP"; search.dispatchEvent(new Event("input"));
            seen.found = texts("#specs > tbody button");
            $("#specs > tbody button")[0].click();
            return { ...seen, removed: texts(".removed")[0], added: texts(".added")[0], command: texts(".detail code")[0],
              elements: $("img, script").length, marks: $("#plot path").length, history: texts("#history title")[0] };
            """);
    assertThat(
            List.of(
                seen.get("first").asInt(),
                seen.get("all").asInt(),
                seen.get("elements").asInt(),
                seen.get("marks").asInt()))
        .containsExactly(50, 62, 3, 2);
    assertThat(seen.get("last").asText()).isEqualTo("fine/9.sh");
    assertThat(seen.get("diffs").asText()).isEqualTo("2 of 62 specs");
    assertThat(seen.get("found")).map(JsonNode::asText).containsExactly("bytes/markup.sh");
    assertThat(seen.get("removed").asText()).isEqualTo("- plain");
    assertThat(seen.get("added").asText()).endsWith("]]><script>alert(1)</script>&");
    assertThat(seen.get("command").asText()).isEqualTo("specsweep show bytes/markup.sh");
    assertThat(seen.get("history").asText()).endsWith("60 of 62 match");
    assertThat(ws.read("page.html")).doesNotContain("someone", ws.root().toString());
  }

  @Test
  void withoutALogOrGitItShowsWhatItHas() {
    ws.shell("rm -r .specsweep specs specsweep.toml");
    assertThat(
            inBrowser(
                "$('#specs > tbody button')[0].click(); return texts('#headline, .detail p, #plot p, #history p');"))
        .map(JsonNode::asText)
        .containsExactly(
            "96.7% match: 60 of 62 specs that were compared",
            "This page has no output for this row.",
            "There is no log in which both sides ran.",
            "Git has no history of this record.");
    ws.run("report", "--badge", "out/badge.svg").exits(0);
    assertThat(ws.read("out/badge.svg")).contains("96.7% (60/62)");
    ws.run("report", "--html", "record/verdicts.tsv").refuses("--html");
  }
}
