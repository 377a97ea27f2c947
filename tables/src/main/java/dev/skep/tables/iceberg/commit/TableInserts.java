package dev.skep.tables.iceberg.commit;

import dev.skep.semantic.catalog.Table;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.apache.iceberg.Transaction;
import org.jspecify.annotations.Nullable;

/** All that one statement inserts into one table, which it commits at one stroke. */
final class TableInserts {
  private final Transaction transaction;
  private final TableCommit commit;
  private final Function<String, Insertions.@Nullable Read> reads;
  private final Map<String, Insertions> byBranch = new LinkedHashMap<>();
  private boolean attempted;

  /**
   * @param reads what the statement has read of a branch
   */
  TableInserts(
      Table table, Transaction transaction, Function<String, Insertions.@Nullable Read> reads) {
    this.transaction = transaction;
    this.commit = new TableCommit(table);
    this.reads = reads;
  }

  org.apache.iceberg.Table table() {
    return transaction.table();
  }

  Insertions into(String branch) {
    return byBranch.computeIfAbsent(branch, Insertions::new);
  }

  /** Each of the inserts calls this, once all are planned. */
  void commit() {
    if (!attempted) {
      attempted = true;
      commit.run(
          transaction,
          open -> byBranch.forEach((branch, each) -> each.applyTo(open, reads.apply(branch))));
    }
  }

  boolean perhapsCommitted() {
    return commit.perhapsCommitted();
  }
}
