package dev.skep.session.footprint;

import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.Stream;

/**
 * The tables, views and directories that a statement reads and writes.
 *
 * @param unknown whether it may also touch anything else, and so conflicts with every statement
 */
public record Footprint(boolean unknown, List<DataAccess> accesses) {
  public static final Footprint NONE = new Footprint(false, List.of());
  public static final Footprint UNKNOWN = new Footprint(true, List.of());

  public Footprint {
    accesses = List.copyOf(accesses);
  }

  public List<DataAccess> reads() {
    return accesses.stream().filter(access -> !access.writes()).toList();
  }

  public List<DataAccess> writes() {
    return accesses.stream().filter(DataAccess::writes).toList();
  }

  /** Of both statements together. */
  public Footprint plus(Footprint other) {
    return new Footprint(
        unknown || other.unknown,
        Stream.concat(accesses.stream(), other.accesses.stream()).toList());
  }

  /** Whether the order of two statements, in different sessions, may change what they do. */
  public boolean conflictsWith(Footprint other) {
    return any(other, DataAccess::conflictsWith);
  }

  /**
   * Whether this statement cannot even start before an earlier one of its session has ended. They
   * share temporary tables, and most of their locks are on whole tables.
   */
  public boolean waitsFor(Footprint earlier) {
    return any(earlier, DataAccess::waitsFor);
  }

  /** Whether this footprint may be another once an earlier statement of the session has run. */
  public boolean isRedefinedBy(Footprint earlier) {
    return any(
        earlier, (own, theirs) -> theirs.kind() == DataAccess.Kind.DEFINE && own.waitsFor(theirs));
  }

  private boolean any(Footprint other, BiPredicate<DataAccess, DataAccess> test) {
    return unknown
        || other.unknown
        || accesses.stream()
            .anyMatch(own -> other.accesses.stream().anyMatch(theirs -> test.test(own, theirs)));
  }
}
