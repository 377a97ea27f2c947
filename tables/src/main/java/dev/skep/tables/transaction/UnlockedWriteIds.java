package dev.skep.tables.transaction;

import dev.skep.exec.scan.ValidWriteIds;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.transaction.WriteKind;
import dev.skep.tables.layout.WriteIds;
import java.util.List;

/**
 * For analyzing or checking a statement, which reads no rows and writes no files. It sees whatever
 * lies in a table, which is good enough for estimates.
 */
public final class UnlockedWriteIds implements WriteIds {
  private static final long LATEST = Long.MAX_VALUE - 1;

  @Override
  public ValidWriteIds snapshot(Table table) {
    return ValidWriteIds.upTo(LATEST);
  }

  @Override
  public long writeId(Table table) {
    return LATEST + 1;
  }

  @Override
  public int nextStatementId(Table table) {
    return 0;
  }

  @Override
  public void wrote(Table table, List<List<String>> partitionValues, WriteKind kind) {}
}
