package dev.skep.tables.iceberg.commit;

import dev.skep.exec.error.ErrorCode;
import dev.skep.semantic.plan.Target;
import java.util.Locale;
import org.apache.iceberg.BaseTable;

/**
 * What a table's properties say of one of UPDATE, DELETE and MERGE.
 *
 * @param serializable whether rows that others add meanwhile conflict, if the statement could have
 *     changed them
 */
record ChangeMode(Method method, boolean serializable) {
  /** How rows are taken out of a data file. */
  enum Method {
    REWRITE,
    POSITION_DELETES,
    DELETION_VECTORS
  }

  /**
   * Version 1 has no delete files. Version 3 always gets vectors, since rewriting its files would
   * give their other rows new ids.
   */
  static ChangeMode of(BaseTable table, Target.ChangeKind kind) {
    String prefix = "write." + kind.name().toLowerCase(Locale.ROOT);
    boolean copies = isFirst(table, prefix + ".mode", "copy-on-write", "merge-on-read");
    int version = table.operations().current().formatVersion();
    return new ChangeMode(
        version >= 3
            ? Method.DELETION_VECTORS
            : copies || version == 1 ? Method.REWRITE : Method.POSITION_DELETES,
        isFirst(table, prefix + ".isolation-level", "serializable", "snapshot"));
  }

  /** For a property with two values, of which the first is the default. */
  static boolean isFirst(BaseTable table, String key, String first, String second) {
    String value = table.properties().getOrDefault(key, first).strip();
    if (!value.equalsIgnoreCase(first) && !value.equalsIgnoreCase(second)) {
      throw ErrorCode.INVALID_SETTING.raise(value, key, "expected " + first + " or " + second);
    }
    return value.equalsIgnoreCase(first);
  }
}
