package dev.skep.semantic.analyzer;

import java.time.Instant;

/** What a statement asks for instead of a table's current rows. */
public sealed interface TableVersion {
  /** The third part of a name: branch_x, tag_x or a metadata table. */
  record Suffix(String name) implements TableVersion {}

  /** FOR SYSTEM_VERSION AS OF a snapshot's id, or the name of a branch or tag. */
  record Named(String name) implements TableVersion {}

  /** FOR SYSTEM_TIME AS OF. */
  record AsOf(Instant time) implements TableVersion {}
}
