package dev.skep.exec.function.math;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/** Random values. Each attempt at a task draws the same ones, so that a retry routes rows alike. */
public final class Randomness {
  private Randomness() {}

  /** The numbers of one call in one task. */
  public static final class Sequence implements FunctionState {
    private final SplittableRandom random;

    public Sequence(CallSite site) {
      random = new SplittableRandom(site.detail(Long.class) + site.taskIndex());
    }
  }

  /** Java's sequence for the first seed that it sees, as in Hive. */
  public static final class SeededSequence implements FunctionState {
    private @Nullable Random random;

    public SeededSequence(CallSite unused) {}
  }

  @Scalar(
      name = "rand",
      doc = "A random number from 0 up to 1. With a seed, each task repeats one sequence.",
      example = "rand(3) = 0.731057369148862",
      deterministic = false)
  @Typed("seeded")
  public static double random(Sequence sequence) {
    return sequence.random.nextDouble();
  }

  public static double random(SeededSequence sequence, @Nullable Long seed) {
    if (sequence.random == null) {
      sequence.random = new Random(seed == null ? 0 : seed);
    }
    return sequence.random.nextDouble();
  }

  @Scalar(
      name = "uuid",
      doc = "A random version 4 UUID.",
      example = "length(uuid()) = 36",
      deterministic = false)
  public static String uuid() {
    return UUID.randomUUID().toString();
  }

  static Signature seeded(Signature call) {
    return call.with(ThreadLocalRandom.current().nextLong());
  }
}
