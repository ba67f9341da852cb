package dev.specsweep.sweep.command.hunt;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;

class MutatorTest {
  private static final List<String> SPECS =
      List.of("f(a, [1, 2]);\nif (x) { g('s'); }\n", "y = h({ k: 3.5 }) + 7\n");

  @Property(seed = "1")
  void tokensKeepEveryByte(
      @ForAll String any,
      @ForAll @Chars({' ', '\t', '\n', '"', '\\', 'a', '1', 'e', '.', '-', '('}) String code) {
    assertThat(Token.join(Token.in(any + code))).isEqualTo(any + code);
  }

  @Property(seed = "1")
  void aMutantDependsOnlyOnItsSeedAndKeepsItsBracketsBalanced(@ForAll long seed) {
    String mutant = new Mutator(SPECS).mutate(SPECS.get(0), 0, new Random(seed));
    assertThat(new Mutator(SPECS).mutate(SPECS.get(0), 0, new Random(seed))).isEqualTo(mutant);
    assertThat(Token.in(mutant).stream().mapToInt(Token::nesting).sum()).isZero();
  }

  @Property(seed = "1")
  void anyTextCanBeMutated(@ForAll String spec, @ForAll long seed) {
    assertThat(new Mutator(List.of(spec)).mutate(spec, 0, new Random(seed)).length())
        .isLessThan(100 * (spec.length() + 20));
  }
}
