package dev.skep.exec.kernel;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.BytesVector;
import dev.skep.exec.vector.Vector;
import org.jspecify.annotations.Nullable;

/** Remembers a filter's verdict on each entry of a dictionary, so that it runs once per entry. */
public final class DictionaryFilterCache {
  public static final byte UNKNOWN = 0;
  public static final byte FAILED = 1;
  public static final byte PASSED = 2;

  /** Whether the last call of {@link #dropFailed} left only rows that pass. */
  public boolean decidedAll;

  private int @Nullable [] dictionary;
  private byte[] verdicts = Bytes.NONE;

  /** A verdict that came with a warning is not kept, so that each of its rows is counted. */
  public final Warnings warnings;

  private DictionaryFilterCache(Warnings warnings) {
    this.warnings = warnings;
  }

  /** The verdicts by code and then that on NULL, or null if the vector has no dictionary. */
  public byte @Nullable [] of(BytesVector vector) {
    if (vector.codes == null) {
      return null;
    }
    if (vector.starts != dictionary) {
      dictionary = vector.starts;
      verdicts = new byte[dictionary.length + 1];
    }
    return verdicts;
  }

  /** Drops the rows known to fail, up to the first without a verdict. Returns how many are left. */
  public int dropFailed(Vector vector, int[] rows, int count) {
    BytesVector strings = (BytesVector) vector;
    byte[] known = of(strings);
    int[] codes = strings.codes;
    decidedAll = false;
    if (known == null || codes == null) {
      return count;
    }
    boolean[] nulls = strings.nulls;
    int kept = 0;
    for (int i = 0; i < count; i++) {
      int row = rows[i];
      int verdict = known[nulls != null && nulls[row] ? known.length - 1 : codes[row]];
      if (verdict == UNKNOWN) {
        System.arraycopy(rows, i, rows, kept, count - i);
        return kept + count - i;
      }
      rows[kept] = row;
      kept += verdict - FAILED;
    }
    decidedAll = true;
    return kept;
  }

  /** Gives each task its own. */
  public record Fresh() implements Resource {
    @Override
    public Object open(TaskContext context) {
      return new DictionaryFilterCache(context.warnings());
    }
  }
}
