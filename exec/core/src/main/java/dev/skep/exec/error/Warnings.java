package dev.skep.exec.error;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the places where Hive's answer is surprising, one entry per subject. Each task has its
 * own, merged into the statement's when the task succeeds.
 */
public final class Warnings {
  private final boolean strict;
  private final @Nullable Function<String, SkepException> lossRefusal;
  private final Map<String, Warning> bySubject = new LinkedHashMap<>();

  private long added;

  /** With {@code strict}, the first surprise is an error instead. */
  public Warnings(boolean strict) {
    this(strict, null);
  }

  private Warnings(boolean strict, @Nullable Function<String, SkepException> lossRefusal) {
    this.strict = strict;
    this.lossRefusal = lossRefusal;
  }

  /** For copying rows whose originals then go: a surprise is an error, unless it is harmless. */
  public static Warnings refusingLoss(Function<String, SkepException> refusal) {
    return new Warnings(false, refusal);
  }

  /** Whether readers must look for what they would otherwise pass over in silence. */
  public boolean refusesLoss() {
    return lossRefusal != null;
  }

  /** Something stored does not reach the rows. That is too common for a warning. */
  public void dropped(String subject, Supplier<String> example) {
    if (lossRefusal != null) {
      throw lossRefusal.apply(subject + " (" + example.get() + ")");
    }
  }

  /** As {@link #add}, for a surprise that a copy of the rows would keep. */
  public void addHarmless(String subject, Supplier<String> example) {
    if (lossRefusal == null) {
      add(subject, example);
    }
  }

  /** Counts one occurrence. The example is computed only for the first of its subject. */
  public synchronized void add(String subject, Supplier<String> example) {
    dropped(subject, example);
    if (strict) {
      throw ErrorCode.STRICT_VIOLATION.raise(subject + ": " + example.get());
    }
    added++;
    Warning known = bySubject.get(subject);
    merge(new Warning(subject, 1, known == null ? example.get() : known.example()));
  }

  /** How often {@link #add} was called, by which a task's thread sees whether a call warned. */
  public long added() {
    return added;
  }

  /** Adds a warning as it is; this never fails, even when strict. */
  public synchronized void merge(Warning warning) {
    bySubject.merge(
        warning.subject(),
        warning,
        (first, later) ->
            new Warning(first.subject(), first.count() + later.count(), first.example()));
  }

  public synchronized List<Warning> list() {
    return List.copyOf(bySubject.values());
  }
}
