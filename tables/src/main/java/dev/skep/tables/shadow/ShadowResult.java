package dev.skep.tables.shadow;

import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One thing that shadow runs have left, which production should equal. */
public sealed interface ShadowResult {
  /** How the keeper of an export is marked. */
  String EXPORT = "export";

  /**
   * A table that was written.
   *
   * @param partitions the values of those that were written or dropped; null if the stand-in has
   *     all the table's rows
   */
  record Written(TableName production, Table standIn, @Nullable List<List<String>> partitions)
      implements ShadowResult {}

  record Dropped(TableName production) implements ShadowResult {}

  /** A folder of no table, whose files the keeper can read. */
  record Folder(String location, Table keeper) implements ShadowResult {}

  /** Something that has no rows of its own to compare. */
  record Uncompared(String name, String reason) implements ShadowResult {}
}
