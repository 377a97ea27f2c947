package dev.skep.exec.error;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/**
 * Counts the places where Hive's answer is surprising, one entry per subject. Each task has its
 * own, merged into the statement's when the task succeeds.
 */
public final class Warnings {
  private final boolean strict;
  private final Map<String, Warning> bySubject = new LinkedHashMap<>();

  private long added;

  /** With {@code strict}, the first surprise is an error instead. */
  public Warnings(boolean strict) {
    this.strict = strict;
  }

  /** Counts one occurrence. The example is computed only for the first of its subject. */
  public synchronized void add(String subject, Supplier<String> example) {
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
