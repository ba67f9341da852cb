package dev.specsweep.record.report;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.RecordVersion;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.record.store.Row;
import dev.specsweep.record.store.SpecId;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.Optional;
import javax.xml.parsers.DocumentBuilderFactory;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.junit.jupiter.api.Test;
import org.w3c.dom.Document;

class JunitReportTest {
  @Test
  void onlyWhatFailsTheCheckIsAFailure() {
    List<JunitReport.Case> cases =
        List.of(
            new JunitReport.Case(
                "", Row.parse("g/a\tDIFF\tknown", RecordVersion.V1), Optional.empty()),
            new JunitReport.Case(
                "", Row.parse("g/b\tSKIP\tlater", RecordVersion.V1), Optional.empty()),
            new JunitReport.Case(
                "", Row.parse("g/c\tSLOW\tcpu", RecordVersion.V1), Optional.of("was <MATCH>")));
    assertThat(JunitReport.render(cases))
        .isEqualTo(
            """
            <?xml version="1.0" encoding="UTF-8"?>
            <testsuites name="specsweep" tests="3" failures="1" errors="0" skipped="1">
              <testsuite name="g" tests="3" failures="1" errors="0" skipped="1">
                <testcase classname="g" name="g/a"><system-out>DIFF known</system-out></testcase>
                <testcase classname="g" name="g/b"><skipped message="later"/></testcase>
                <testcase classname="g" name="g/c"><failure message="was &lt;MATCH&gt;">was &lt;MATCH&gt;</failure></testcase>
              </testsuite>
            </testsuites>
            """);
  }

  @Provide
  Arbitrary<String> text() {
    return Arbitraries.of(
            "]]>", "<", "&", "\"", "\0", "\033", "\udcff", "\uffff", "😀", "\r", "/", "a")
        .list()
        .ofMinSize(1)
        .ofMaxSize(6)
        .map(pieces -> String.join("", pieces));
  }

  @Property(seed = "14")
  void aStrictParserGetsAnyTextBack(@ForAll("text") String spec, @ForAll("text") String cause)
      throws Exception {
    Row row = new Row(new SpecId(spec), Judgement.parse(Verdict.DIFF, cause));
    byte[] xml =
        JunitReport.render(List.of(new JunitReport.Case("", row, Optional.empty())))
            .getBytes(UTF_8);
    Document parsed =
        DocumentBuilderFactory.newDefaultInstance()
            .newDocumentBuilder()
            .parse(new ByteArrayInputStream(xml));
    assertThat(
            Escapes.unescape(
                parsed
                    .getElementsByTagName("testcase")
                    .item(0)
                    .getAttributes()
                    .getNamedItem("name")
                    .getNodeValue()))
        .isEqualTo(spec);
    assertThat(Escapes.unescape(parsed.getElementsByTagName("system-out").item(0).getTextContent()))
        .isEqualTo("DIFF " + cause);
  }
}
