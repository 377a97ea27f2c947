package dev.skep.qtests.random;

import java.util.List;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Seeded choices. */
final class Dice {
  private final SplittableRandom random;
  private int names;

  Dice(long seed) {
    random = new SplittableRandom(seed);
  }

  int below(int bound) {
    return random.nextInt(bound);
  }

  boolean chance(int percent) {
    return below(100) < percent;
  }

  <T> T pick(List<T> choices) {
    return choices.get(below(choices.size()));
  }

  String oneOf(String... choices) {
    return pick(List.of(choices));
  }

  /** From one to {@code most} results. */
  <T> List<T> some(int most, Supplier<T> source) {
    return Stream.generate(source).limit(1 + below(most)).toList();
  }

  /** A name that has not been given before. */
  String name(String prefix) {
    return prefix + ++names;
  }
}
