package dev.skep.exec.function.general;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.HiveHash;
import java.util.function.ToIntBiFunction;
import org.jspecify.annotations.Nullable;

/** The hashes by which Hive puts rows in buckets. */
public final class Hashes {
  private Hashes() {}

  @Scalar(name = "hash", doc = "The hash of bucketing version 1.", example = "hash('a', 1) = 3008")
  public static int hash(CallSite site, @Nullable Object... values) {
    return combine(site, values, HiveHash::legacy);
  }

  @Scalar(
      name = "murmur_hash",
      doc = "The hash of bucketing version 2.",
      example = "murmur_hash(1) = 1321152925")
  public static int murmurHash(CallSite site, @Nullable Object... values) {
    return combine(site, values, HiveHash::murmur);
  }

  private static int combine(
      CallSite site, @Nullable Object[] values, ToIntBiFunction<@Nullable Object, DataType> each) {
    int hash = 0;
    for (int i = 0; i < values.length; i++) {
      hash = hash * 31 + each.applyAsInt(values[i], site.function().argumentTypes().get(i));
    }
    return hash;
  }
}
