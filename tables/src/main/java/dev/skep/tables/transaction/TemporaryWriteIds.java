package dev.skep.tables.transaction;

import dev.skep.semantic.catalog.CatalogChange;
import dev.skep.semantic.catalog.TableName;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The last write id of each of a session's temporary tables, which nobody else can write. */
public final class TemporaryWriteIds {
  private final Map<TableName, Long> last = new HashMap<>();

  synchronized long last(TableName table) {
    return last.getOrDefault(table, 0L);
  }

  synchronized long next(TableName table) {
    return last.merge(table, 1L, Long::sum);
  }

  public synchronized Map<TableName, Long> all() {
    return Map.copyOf(last);
  }

  public synchronized void restore(TableName table, long writeId) {
    last.put(table, writeId);
  }

  /** Keeps up with renames and drops. */
  public synchronized void follow(List<CatalogChange> changes) {
    for (CatalogChange change : changes) {
      if (change instanceof CatalogChange.DropTable drop) {
        last.remove(drop.name());
      } else if (change instanceof CatalogChange.RenameTable rename
          && last.containsKey(rename.from())) {
        last.put(rename.to(), last.remove(rename.from()));
      }
    }
  }
}
