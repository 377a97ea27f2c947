package dev.skep.exec.format;

/** What UPDATE, DELETE or MERGE does with one row. A change row holds its ordinal. */
public enum RowAction {
  INSERT,
  UPDATE,
  DELETE,
  /** A match for which no WHEN clause applies. It only counts for the cardinality check. */
  KEEP
}
