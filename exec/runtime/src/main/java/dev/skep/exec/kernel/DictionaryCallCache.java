package dev.skep.exec.kernel;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.memory.MemoryBudget.Reservation;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.value.Bytes;
import dev.skep.exec.vector.BytesVector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Remembers what one call gave for each entry of the current dictionary. The first row that reaches
 * the call with an entry computes it, so no error comes from a row that a condition guards. A
 * result that came with a warning is not kept, so that each of its rows is counted.
 */
public final class DictionaryCallCache {
  private static final byte UNKNOWN = 0;
  private static final byte NULL = 1;
  private static final byte PRESENT = 2;
  private static final int BYTES_PER_ENTRY = 1 + 2 * Long.BYTES;

  private final Warnings warnings;
  private final Reservation memory;
  private final long maxBytes;
  private int @Nullable [] dictionary;
  private boolean fits;
  private byte[] states = Bytes.NONE;

  /** Two for each entry: the parts of a number, or the start and length of a string. */
  private long[] words = {};

  private byte[] text = Bytes.NONE;
  private int textUsed;
  private long warningsBefore;

  private DictionaryCallCache(TaskContext context) {
    warnings = context.warnings();
    memory = context.reserveMemory();
    maxBytes = context.batchBytes();
  }

  /** Starts a batch. Gives each row's entry, or null if every row must be computed. */
  public int @Nullable [] entries(BytesVector vector) {
    if (vector.codes == null) {
      return null;
    }
    if (vector.starts != dictionary) {
      dictionary = vector.starts;
      fits = clear(dictionary.length);
    }
    return fits ? vector.codes : null;
  }

  /** Where this is false, the caller makes the call and offers its result to {@code keep}. */
  public boolean knows(int entry) {
    if (states[entry] != UNKNOWN) {
      return true;
    }
    warningsBefore = warnings.added();
    return false;
  }

  public boolean isNull(int entry) {
    return states[entry] == NULL;
  }

  public long first(int entry) {
    return words[2 * entry];
  }

  public long second(int entry) {
    return words[2 * entry + 1];
  }

  public byte[] text() {
    return text;
  }

  public void keep(int entry, boolean isNull, long first, long second) {
    if (warnings.added() == warningsBefore) {
      states[entry] = isNull ? NULL : PRESENT;
      words[2 * entry] = first;
      words[2 * entry + 1] = second;
    }
  }

  public void keep(int entry, boolean isNull, byte[] bytes, int start, int length) {
    if (isNull) {
      keep(entry, true, 0, 0);
    } else if (warnings.added() == warningsBefore && makeRoom(length)) {
      System.arraycopy(bytes, start, text, textUsed, length);
      keep(entry, false, textUsed, length);
      textUsed += length;
    }
  }

  private boolean clear(int entries) {
    textUsed = 0;
    if (entries <= states.length) {
      Arrays.fill(states, 0, entries, UNKNOWN);
    } else if (reserve(entries, text.length)) {
      states = new byte[entries];
      words = new long[2 * entries];
    }
    return entries <= states.length;
  }

  private boolean makeRoom(int length) {
    long needed = (long) textUsed + length + Long.BYTES;
    if (needed > text.length && reserve(states.length, 2 * needed)) {
      text = Arrays.copyOf(text, (int) (2 * needed));
    }
    return needed <= text.length;
  }

  private boolean reserve(int entries, long textBytes) {
    long bytes = (long) entries * BYTES_PER_ENTRY + textBytes;
    return bytes <= maxBytes && memory.tryResize(bytes);
  }

  /** Gives each task its own. */
  public record Fresh() implements Resource {
    @Override
    public Object open(TaskContext context) {
      return new DictionaryCallCache(context);
    }
  }
}
