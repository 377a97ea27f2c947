package dev.skep.exec.kernel;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.BytesVector;
import org.jspecify.annotations.Nullable;

/** Remembers a filter's verdict on each entry of a dictionary, so that it runs once per entry. */
public final class DictionaryFilterCache {
  public static final byte UNKNOWN = 0;
  public static final byte FAILED = 1;
  public static final byte PASSED = 2;

  private int @Nullable [] dictionary;
  private byte[] verdicts = Bytes.NONE;

  /** A verdict that came with a warning is not kept, so that each of its rows is counted. */
  public final Warnings warnings;

  private DictionaryFilterCache(Warnings warnings) {
    this.warnings = warnings;
  }

  /** The verdicts by code, or null if the vector has no dictionary. */
  public byte @Nullable [] of(BytesVector vector) {
    if (vector.codes == null) {
      return null;
    }
    if (vector.starts != dictionary) {
      dictionary = vector.starts;
      verdicts = new byte[dictionary.length];
    }
    return verdicts;
  }

  /** Gives each task its own. */
  public record Fresh() implements Resource {
    @Override
    public Object open(TaskContext context) {
      return new DictionaryFilterCache(context.warnings());
    }
  }
}
