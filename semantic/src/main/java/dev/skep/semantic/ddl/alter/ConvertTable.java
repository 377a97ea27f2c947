package dev.skep.semantic.ddl.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.semantic.analyzer.AnalyzedStatement;
import dev.skep.semantic.analyzer.FormatClauses;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.PartitionTransform;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.storage.SparkTable;
import java.util.Map;
import java.util.TreeMap;

/** CONVERT TO, which gives a table another layout and leaves its files where they are. */
final class ConvertTable {
  private ConvertTable() {}

  static AnalyzedStatement analyze(Alteration alter) {
    AstNode layout = alter.change().child(0);
    Map<String, String> given = FormatClauses.propertiesIn(alter.change(), alter.settings());
    return switch (layout.name()) {
      case "iceberg" -> toIceberg(alter, given);
      case "acid" ->
          AlterProperties.edit(
              alter,
              properties -> {
                properties.putAll(given);
                properties.put("transactional", "true");
              });
      default ->
          throw ErrorCode.INVALID_STATEMENT.at(layout.position(), "expected ICEBERG or ACID");
    };
  }

  /** Partition columns become data columns, by whose values the files are partitioned. */
  static AnalyzedStatement toIceberg(Alteration alter, Map<String, String> given) {
    Table plain = alter.table();
    SparkTable.checkManageable(plain);
    if (IcebergRecord.is(plain)) {
      throw refused(alter, "it is one already");
    } else if (plain.view() != null || plain.temporary() || plain.isTransactional()) {
      throw refused(alter, "it is a view, or temporary, or transactional");
    }
    String format =
        switch (FormatDescriptor.ofInput(plain.storage().format())) {
          case PARQUET -> "parquet";
          case ORC -> "orc";
          case AVRO -> "avro";
          default -> throw refused(alter, "it is not stored as Parquet, ORC or Avro");
        };
    Table shown = alter.context().shown(plain);
    Map<String, String> properties = new TreeMap<>(plain.properties());
    // The Iceberg table's columns will change without these.
    properties
        .keySet()
        .removeIf(key -> key.startsWith("avro.schema.") || key.startsWith("spark.sql."));
    properties.putAll(given);
    properties.put("MIGRATED_TO_ICEBERG", "true");
    Table defined =
        IcebergRecord.define(
            shown.withProperties(properties),
            plain.partitionColumnNames().stream().map(PartitionTransform::identity).toList(),
            given.getOrDefault(IcebergRecord.FILE_FORMAT, format));
    return alter.run("ALTERTABLE_CONVERT", effects -> effects.data(defined).takeOver(shown));
  }

  private static RuntimeException refused(Alteration alter, String reason) {
    return ErrorCode.INVALID_STATEMENT.at(
        alter.position(), alter.table().name() + " cannot become an Iceberg table: " + reason);
  }
}
