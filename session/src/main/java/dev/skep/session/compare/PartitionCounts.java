package dev.skep.session.compare;

/** The rows of one partition, or of all. */
final class PartitionCounts {
  final String name;

  /** By side. */
  final long[] rows = new long[2];

  /** By side, those without a partner. */
  final long[] only = new long[2];

  /** Pairs with the same key and other values. */
  long changed;

  PartitionCounts(String name) {
    this.name = name;
  }

  boolean differs() {
    return only[0] + only[1] + changed > 0;
  }

  void add(PartitionCounts other) {
    for (int side = 0; side < 2; side++) {
      rows[side] += other.rows[side];
      only[side] += other.only[side];
    }
    changed += other.changed;
  }
}
