package dev.specsweep.record.report;

import dev.specsweep.classifier.Judgement;
import dev.specsweep.classifier.cause.Verdict;
import dev.specsweep.classifier.text.Escapes;
import dev.specsweep.limits.os.OsText;
import dev.specsweep.record.store.Row;
import java.io.StringWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import javax.xml.stream.XMLOutputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamWriter;

/**
 * A check as JUnit XML: a suite for each group, and a case for each spec. All text has the record's
 * escapes, which leave no character that XML forbids.
 */
public final class JunitReport {
  /**
   * One spec.
   *
   * @param subject its name leads those of the suite and the class, unless it is empty
   * @param failure why it fails the check, if it does
   */
  public record Case(String subject, Row row, Optional<String> failure) {
    private String within(String name) {
      return subject.isEmpty() ? name : subject + "/" + name;
    }

    boolean skipped() {
      return failure.isEmpty() && row.judgement().verdict() == Verdict.SKIP;
    }
  }

  private final XMLStreamWriter xml;

  private JunitReport(XMLStreamWriter xml) {
    this.xml = xml;
  }

  public static String render(List<Case> cases) {
    SortedMap<String, List<Case>> groups = new TreeMap<>(OsText.BYTE_ORDER);
    cases.forEach(
        one ->
            groups
                .computeIfAbsent(one.within(one.row().spec().group()), group -> new ArrayList<>())
                .add(one));
    StringWriter text = new StringWriter();
    try {
      new JunitReport(XMLOutputFactory.newDefaultFactory().createXMLStreamWriter(text))
          .write(cases, groups);
    } catch (XMLStreamException e) {
      throw new IllegalStateException("writing to a string cannot fail", e);
    }
    return text + "\n";
  }

  private void write(List<Case> all, Map<String, List<Case>> groups) throws XMLStreamException {
    xml.writeStartDocument("UTF-8", "1.0");
    startCounted("testsuites", "specsweep", all, 0);
    for (Map.Entry<String, List<Case>> group : groups.entrySet()) {
      startCounted("testsuite", group.getKey(), group.getValue(), 1);
      for (Case one : group.getValue()) {
        write(one);
      }
      end(1);
    }
    end(0);
    xml.close();
  }

  private void write(Case one) throws XMLStreamException {
    Judgement judgement = one.row().judgement();
    start("testcase", 2);
    xml.writeAttribute(
        "classname",
        Escapes.escape(
            one.within(
                one.row().spec().isCase() ? one.row().spec().file() : one.row().spec().group())));
    xml.writeAttribute("name", one.row().spec().toString());
    if (one.failure().isPresent()) {
      xml.writeStartElement("failure");
      xml.writeAttribute("message", one.failure().get());
      xml.writeCharacters(one.failure().get());
      xml.writeEndElement();
    } else if (one.skipped()) {
      xml.writeEmptyElement("skipped");
      xml.writeAttribute("message", Escapes.escape(judgement.cause().text()));
    } else if (!judgement.isMatch()) {
      xml.writeStartElement("system-out");
      xml.writeCharacters(judgement.toString());
      xml.writeEndElement();
    }
    xml.writeEndElement();
  }

  private void startCounted(String element, String name, List<Case> cases, int depth)
      throws XMLStreamException {
    start(element, depth);
    xml.writeAttribute("name", Escapes.escape(name));
    xml.writeAttribute("tests", Integer.toString(cases.size()));
    xml.writeAttribute(
        "failures", Long.toString(cases.stream().filter(one -> one.failure().isPresent()).count()));
    xml.writeAttribute("errors", "0");
    xml.writeAttribute("skipped", Long.toString(cases.stream().filter(Case::skipped).count()));
  }

  private void start(String element, int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeStartElement(element);
  }

  private void end(int depth) throws XMLStreamException {
    xml.writeCharacters("\n" + "  ".repeat(depth));
    xml.writeEndElement();
  }
}
