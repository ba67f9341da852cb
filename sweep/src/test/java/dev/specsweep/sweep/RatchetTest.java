package dev.specsweep.sweep;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Whatever a subject's output and status turn into, no loss passes the ratchet. */
class RatchetTest {
  private static final int SPECS = 250;

  @RegisterExtension final Workspace ws = new Workspace();

  private final Random random = new Random(28);

  /** What a subject does with one wanted line. */
  private enum Fate {
    RIGHT,
    GARBLED,
    MISSING,
    FOLLOWED_BY_MORE
  }

  /** The fate of each line of stdout and then of stderr, and the status. */
  private record Behaviour(List<Fate> fates, int status) {
    boolean isRight(int line) {
      return fates.get(line) == Fate.RIGHT || fates.get(line) == Fate.FOLLOWED_BY_MORE;
    }

    boolean losesTo(Behaviour before) {
      return (before.status == 0 && status != 0)
          || IntStream.range(0, fates.size())
              .anyMatch(line -> before.isRight(line) && !isRight(line));
    }
  }

  private Fate anyFate() {
    return random.nextBoolean() ? Fate.RIGHT : Fate.values()[random.nextInt(4)];
  }

  private Behaviour anyBehaviour() {
    return new Behaviour(Stream.generate(this::anyFate).limit(10).toList(), random.nextInt(4) / 3);
  }

  private Behaviour mutated(Behaviour before) {
    return new Behaviour(
        before.fates.stream().map(fate -> random.nextInt(5) == 0 ? anyFate() : fate).toList(),
        random.nextInt(6) == 0 ? random.nextInt(3) : before.status);
  }

  /**
   * The first wrong line of each stream always has the same text, since a cause quotes it. The
   * others' is new each time.
   */
  private void write(int spec, Behaviour behaviour) {
    StringBuilder wanted = new StringBuilder();
    StringBuilder got = new StringBuilder();
    boolean[] quoted = new boolean[2];
    for (int line = 0; line < 10; line++) {
      int stream = line < 7 ? 0 : 1;
      String end = stream == 0 ? "; " : " >&2; ";
      Fate fate = behaviour.fates.get(line);
      wanted.append("echo line ").append(line).append(end);
      got.append(behaviour.isRight(line) ? "echo line " + line + end : "");
      if (fate == Fate.GARBLED || fate == Fate.FOLLOWED_BY_MORE) {
        got.append("echo garbage ").append(quoted[stream] ? random.nextInt() : 0).append(end);
        quoted[stream] = true;
      }
    }
    ws.spec(
        spec + ".sh",
        "[ $1 = reference ] && { " + wanted + "exit; }; " + got + "exit " + behaviour.status);
  }

  @Test
  void aLossNeverPassesAndGarbageMovesNothing() {
    ws.config("[compare]\nstreams = ['stdout', 'stderr']\n");
    List<Behaviour> before = Stream.generate(this::anyBehaviour).limit(SPECS).toList();
    IntStream.range(0, SPECS).forEach(spec -> write(spec, before.get(spec)));
    ws.run("run").exits(0);
    IntStream.range(0, SPECS).forEach(spec -> write(spec, before.get(spec)));
    ws.run("check").exits(0);

    List<Behaviour> after = before.stream().map(this::mutated).toList();
    IntStream.range(0, SPECS).forEach(spec -> write(spec, after.get(spec)));
    Map<Boolean, List<String>> byImproved =
        new HashMap<>(Map.of(true, new ArrayList<>(), false, new ArrayList<>()));
    ws.run("check", "--allow-improved", "--json")
        .exits(1)
        .json()
        .get("moved")
        .forEach(
            move ->
                byImproved.get(move.get("improved").asBoolean()).add(move.get("spec").asText()));
    List<String> losses =
        IntStream.range(0, SPECS)
            .filter(spec -> after.get(spec).losesTo(before.get(spec)))
            .mapToObj(spec -> spec + ".sh")
            .toList();
    assertThat(losses).hasSizeGreaterThan(SPECS / 4);
    assertThat(byImproved.get(false)).containsAll(losses);
    assertThat(byImproved.get(true)).hasSizeGreaterThan(SPECS / 20);
    ws.run("check", "--allow-improved", losses.get(0)).exits(1);
    ws.run("check", "--allow-improved", byImproved.get(true).get(0)).exits(0);
  }
}
