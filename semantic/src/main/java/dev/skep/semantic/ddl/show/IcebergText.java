package dev.skep.semantic.ddl.show;

import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.catalog.Table;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** What DESCRIBE and SHOW CREATE TABLE say of an Iceberg table in particular. */
final class IcebergText {
  private IcebergText() {}

  static void describePartitioning(Table table, PaddedRows sheet) {
    List<PartitionTransform> transforms = IcebergRecord.partitioning(table);
    if (!transforms.isEmpty() && IcebergRecord.Note.METADATA_TABLE.in(table).isEmpty()) {
      sheet.heading("Partition Transform Information");
      sheet.listHeader("col_name", "transform_type");
      transforms.forEach(
          each -> sheet.listed(each.column(), each.function().toUpperCase(Locale.ROOT)));
    }
  }

  /** The clauses from PARTITIONED BY SPEC to STORED BY. */
  static String storage(Table table) {
    List<PartitionTransform> transforms = IcebergRecord.partitioning(table);
    return (transforms.isEmpty()
            ? ""
            : transforms.stream()
                .map(IcebergText::transform)
                .collect(Collectors.joining(", \n", "PARTITIONED BY SPEC ( \n", ")\n")))
        + ("ROW FORMAT SERDE \n  " + SqlText.string(IcebergRecord.FORMAT.serde()) + " \n")
        + ("STORED BY \n  " + SqlText.string(IcebergRecord.HANDLER) + " ");
  }

  /** Leaves those that a new, empty table can be given. */
  static void keepDeclared(Map<String, String> properties) {
    properties.keySet().removeIf(IcebergRecord::isDerived);
    properties.remove(IcebergRecord.HANDLER_KEY);
  }

  private static String transform(PartitionTransform transform) {
    String column = SqlText.name(transform.column());
    return transform.kind() == PartitionTransform.Kind.IDENTITY
        ? column
        : "%s(%s%s)"
            .formatted(
                transform.kind().name().toLowerCase(Locale.ROOT),
                transform.parameter() == 0 ? "" : transform.parameter() + ", ",
                column);
  }
}
