package dev.skep.semantic.ddl.show;

import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.catalog.Bucketing;
import dev.skep.semantic.catalog.Materialization;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.SourceVersions;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.catalog.View;
import dev.skep.semantic.query.ExpandedView;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What DESCRIBE FORMATTED and EXTENDED print below the columns. */
record TableDetails(
    Table table, @Nullable Partition partition, AnalysisContext context, PaddedRows sheet) {
  void formatted() {
    if (partition == null) {
      tableInformation();
    } else {
      sheet.heading("Detailed Partition Information");
      sheet.padded("Partition Value:", partition.values().toString());
      sheet.padded("Database:", table.name().database());
      sheet.padded("Table:", table.name().table());
      sheet.padded("CreateTime:", "UNKNOWN");
      sheet.padded("LastAccessTime:", "UNKNOWN");
      sheet.padded("Location:", storage().location());
      sheet.properties("Partition Parameters", partition.properties());
    }
    storageInformation();
    View view = table.view();
    if (view != null) {
      sheet.heading("View Information");
      viewText("Original Query:", view.text());
      viewText(
          "Expanded Query:",
          PaddedRows.isServed(context.settings())
              ? ExpandedView.of(table, view, context).orElse(view.text())
              : view.text());
    }
    Materialization materialization = table.materialization();
    if (materialization != null && partition == null) {
      materializedViewInformation(materialization);
    }
    ConstraintDetails.describe(table, sheet);
  }

  private void materializedViewInformation(Materialization view) {
    sheet.heading("Materialized View Information");
    viewText("Original Query:", view.query().text());
    viewText("Expanded Query:", view.query().text());
    sheet.padded("Rewrite Enabled:", view.rewriteEnabled() ? "Yes" : "No");
    sheet.padded("Outdated for Rewriting:", "Unknown");
    sheet.heading("Materialized View Source table information");
    sheet.listed("Table name", "Snapshot");
    SourceVersions versions = SourceVersions.parse(view.snapshot());
    view.sources().forEach(source -> sheet.listed(source.toString(), versions.describe(source)));
  }

  /** One line, in the manner of the Metastore's own records. */
  void extended() {
    Storage storage = storage();
    StorageFormat format = storage.format();
    String descriptor =
        ("StorageDescriptor(cols:%s, location:%s, inputFormat:%s, outputFormat:%s, compressed:false, numBuckets:%s,"
                + " serdeInfo:SerDeInfo(name:null, serializationLib:%s, parameters:%s), bucketCols:%s, sortCols:%s)")
            .formatted(
                schemas(storage.columns()),
                storage.location(),
                format.inputFormat(),
                format.outputFormat(),
                buckets().count(),
                format.serde(),
                new TreeMap<>(format.properties()),
                buckets().columns(),
                sortColumns());
    TableName name = table.name();
    String details =
        partition != null
            ? "Partition(values:%s, dbName:%s, tableName:%s, sd:%s, parameters:%s)"
                .formatted(
                    partition.values(),
                    name.database(),
                    name.table(),
                    descriptor,
                    new TreeMap<>(partition.properties()))
            : ("Table(tableName:%s, dbName:%s, owner:%s, createTime:%s, lastAccessTime:0, retention:0, sd:%s,"
                    + " partitionKeys:%s, parameters:%s, viewOriginalText:%s, tableType:%s)")
                .formatted(
                    name.table(),
                    name.database(),
                    table.owner(),
                    table.created().getEpochSecond(),
                    descriptor,
                    schemas(table.partitionColumns()),
                    new TreeMap<>(table.properties()),
                    table.view() == null ? null : table.view().text(),
                    table.typeName());
    sheet.raw("");
    sheet.raw(
        partition == null ? "Detailed Table Information" : "Detailed Partition Information",
        PaddedRows.escape(details),
        "");
  }

  private void tableInformation() {
    ZoneId zone = context.settings().get(CoreSettings.TIME_ZONE);
    sheet.heading("Detailed Table Information");
    sheet.padded("Database:", table.name().database());
    sheet.padded("OwnerType:", "USER");
    sheet.padded("Owner:", table.owner());
    sheet.padded(
        "CreateTime:",
        DateTimeFormatter.ofPattern("EEE MMM dd HH:mm:ss zzz yyyy", Locale.US)
            .format(table.created().atZone(zone)));
    sheet.padded("LastAccessTime:", "UNKNOWN");
    sheet.padded("Retention:", "0");
    if (table.kind() != Table.Kind.VIEW) {
      sheet.padded("Location:", storage().location());
    }
    sheet.padded("Table Type:", table.typeName());
    Map<String, String> properties = new TreeMap<>(table.properties());
    if (table.isPartitioned()) {
      properties.put(
          "numPartitions", Integer.toString(context.catalog().partitionValues(table).size()));
    }
    sheet.properties("Table Parameters", properties);
  }

  private void storageInformation() {
    StorageFormat format = storage().format();
    boolean view = table.kind() == Table.Kind.VIEW;
    sheet.heading("Storage Information");
    sheet.padded("SerDe Library:", view ? "null" : format.serde());
    sheet.padded("InputFormat:", format.inputFormat());
    sheet.padded("OutputFormat:", format.outputFormat());
    sheet.padded("Compressed:", "No");
    sheet.padded("Num Buckets:", Integer.toString(buckets().count()));
    sheet.padded("Bucket Columns:", buckets().columns().toString());
    sheet.padded("Sort Columns:", sortColumns().toString());
    sheet.properties("Storage Desc Params", view ? Map.of() : format.properties());
  }

  private void viewText(String label, String text) {
    List<String> lines = text.replace('\t', ' ').lines().toList();
    sheet.padded(label, lines.get(0));
    lines.stream().skip(1).forEach(line -> sheet.raw("", PaddedRows.pad(""), line));
  }

  private Storage storage() {
    return partition == null ? table.storage() : partition.storage();
  }

  private Bucketing buckets() {
    return Objects.requireNonNullElse(
        storage().bucketing(), new Bucketing(-1, List.of(), List.of()));
  }

  private List<String> sortColumns() {
    return buckets().order().stream()
        .map(key -> "Order(col:" + key.column() + ", order:" + (key.ascending() ? 1 : 0) + ")")
        .toList();
  }

  private static List<String> schemas(List<TableColumn> columns) {
    return columns.stream()
        .map(
            each ->
                "FieldSchema(name:%s, type:%s, comment:%s)"
                    .formatted(each.name(), each.declaredType(), each.comment()))
        .toList();
  }
}
