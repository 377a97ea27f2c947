package dev.skep.semantic.analyzer;

import dev.skep.exec.format.ScanField;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Table;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * What a table's layout asks of UPDATE, DELETE and MERGE.
 *
 * @param rowId the scan fields that together identify a row in the whole table
 * @param fixedColumns those that cannot be set
 */
public record ChangeRules(List<ScanField> rowId, Set<String> fixedColumns) {
  /** Hive's rule: an update leaves a row in its partition and its bucket. */
  public static Set<String> partitionAndBucketColumns(Table table) {
    Set<String> names = new HashSet<>(table.partitionColumnNames());
    Bucketing bucketing = table.storage().bucketing();
    if (bucketing != null) {
      names.addAll(bucketing.columns());
    }
    return names;
  }
}
