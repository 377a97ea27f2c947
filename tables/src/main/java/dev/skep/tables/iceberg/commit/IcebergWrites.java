package dev.skep.tables.iceberg.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.plan.Target;
import dev.skep.tables.iceberg.catalog.IcebergErrors;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.write.SpecPartitioner;
import dev.skep.tables.layout.RowArrangement;
import dev.skep.tables.layout.RowChanges;
import dev.skep.tables.layout.TableWriter;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.iceberg.BaseTable;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.jspecify.annotations.Nullable;

/** One statement's writes to Iceberg tables. */
public final class IcebergWrites {
  private final IcebergTables tables;
  private final Map<TableName, TableInserts> inserts = new HashMap<>();
  private final Set<TableName> read = ConcurrentHashMap.newKeySet();

  public IcebergWrites(IcebergTables tables) {
    this.tables = tables;
  }

  /** What a statement writes may depend on what it reads. */
  public void noteRead(Table table) {
    read.add(table.name());
  }

  /** Each task writes the partitions that it meets, unless the table asks for a shuffle. */
  public RowArrangement arrangement(Target.IntoTable target) {
    BaseTable table = tables.pinned(target.table());
    String key = TableProperties.WRITE_DISTRIBUTION_MODE;
    String mode = table.properties().getOrDefault(key, "none").strip().toLowerCase(Locale.ROOT);
    if (!List.of("none", "hash", "range").contains(mode)) {
      throw ErrorCode.INVALID_SETTING.raise(mode, key, "expected none, hash or range");
    }
    return mode.equals("none") || table.spec().isUnpartitioned()
        ? RowArrangement.ANY
        : RowArrangement.by(
            SpecPartitioner.of(target.name(), table, tables.schema(target.table())));
  }

  public TableWriter writer(Target.IntoTable target, int id) {
    return IcebergErrors.translating(
        target.table(), () -> new SnapshotInsert(target, id, tables, insertsInto(target)));
  }

  public RowChanges changes() {
    return new SnapshotChanges(tables);
  }

  private TableInserts insertsInto(Target.IntoTable target) {
    Table table = target.table();
    return inserts.computeIfAbsent(
        table.name(),
        name -> {
          Transaction transaction =
              target.mode() == Target.Mode.CREATE
                  ? tables.create(table)
                  : tables.load(table).newTransaction();
          return new TableInserts(table, transaction, branch -> readOf(table, branch));
        });
  }

  private Insertions.@Nullable Read readOf(Table table, String branch) {
    return read.contains(table.name())
        ? new Insertions.Read(tables.pinned(table).snapshot(branch))
        : null;
  }
}
