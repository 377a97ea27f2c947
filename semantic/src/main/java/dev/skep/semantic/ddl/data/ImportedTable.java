package dev.skep.semantic.ddl.data;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.Position;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.LooseFiles;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.type.Field;
import dev.skep.semantic.analyzer.AnalysisContext;
import dev.skep.semantic.analyzer.Effects;
import dev.skep.semantic.analyzer.PartitionSpec;
import dev.skep.semantic.catalog.Estimates;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.PartitionNames;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.catalog.TableExport;
import dev.skep.semantic.catalog.TableLocations;
import dev.skep.semantic.catalog.TableName;
import dev.skep.semantic.ddl.clause.Definitions;
import dev.skep.semantic.storage.SparkTable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * An exported table under the clauses of one IMPORT.
 *
 * @param folder the export's
 */
record ImportedTable(
    Table exported,
    String folder,
    boolean external,
    @Nullable String location,
    Position position,
    AnalysisContext context) {
  /** EXTERNAL promises that dropping the table leaves the files, which may be the export's own. */
  private static final Set<String> OWNING_FILES =
      Set.of(
          "transactional",
          "transactional_properties",
          "external.table.purge",
          "TRANSLATED_TO_EXTERNAL");

  /** The definition of a new table. */
  Table define(TableName name) {
    Map<String, String> properties = Estimates.removeFrom(exported.properties());
    properties.put(
        Table.BUCKETING_VERSION,
        exported.storage().bucketing() == null ? "2" : "" + exported.bucketingVersion());
    if (external) {
      properties.keySet().removeAll(OWNING_FILES);
    }
    String place =
        isInPlace() && !exported.isPartitioned()
            ? TableExport.dataFolder(folder, exported, List.of())
            : Objects.requireNonNullElseGet(
                location,
                () ->
                    TableLocations.ofTable(
                        context.catalog(), name, exported.isTransactional() && !external));
    Table table =
        new Table(
            name,
            external ? Table.Kind.EXTERNAL : exported.kind(),
            exported.storage().withLocation(place),
            exported.partitionColumns(),
            properties,
            null);
    return Definitions.check(
        Definitions.newTable(table, false, context.settings()), position, context.settings());
  }

  /** Refuses an existing table that would read the files otherwise than the exported one did. */
  void checkFits(Table table) {
    ExportTable.checkExchangeable(table, position);
    SparkTable.checkWritable(table);
    Storage has = table.storage();
    Storage gets = exported.storage();
    require(
        table,
        !external || (table.isPartitioned() && table.kind() == Table.Kind.EXTERNAL),
        "IMPORT EXTERNAL adds only partitions, and only to an external table");
    require(
        table,
        location == null || table.isPartitioned() || location.equals(has.location()),
        "it has another location");
    require(
        table, has.schema().equals(gets.schema()), "the export has the columns " + gets.schema());
    require(
        table,
        partitionFields(table).equals(partitionFields(exported)),
        "the export has the partition columns " + partitionFields(exported));
    require(
        table,
        reading(table).equals(reading(exported)),
        "the export is read by " + reading(exported));
    require(
        table,
        Objects.equals(has.bucketing(), gets.bucketing())
            && (has.bucketing() == null || table.bucketingVersion() == exported.bucketingVersion()),
        "the export has other buckets, another sort order or another bucketing_version");
  }

  /** Gives the table the export's files, or these partitions with theirs. */
  void fill(Table table, List<Partition> partitions, Effects effects) {
    if (!table.isPartitioned() && !isInPlace()) {
      load(table, List.of(), table.storage().location(), effects);
    }
    String base =
        isInPlace() ? folder : Objects.requireNonNullElse(location, table.storage().location());
    List<Partition> withoutCopies = new ArrayList<>();
    for (Partition partition : partitions) {
      // A partition may have another format or older columns than its table.
      Table like = table.withStorage(partition.storage().withLocation(base));
      Partition added = PartitionNames.newPartition(like, partition.values());
      if (isInPlace() || !load(like, partition.values(), added.storage().location(), effects)) {
        withoutCopies.add(added);
      }
    }
    if (!withoutCopies.isEmpty()) {
      effects.data(table).addPartitions(withoutCopies);
    }
  }

  /** False if there are no files. */
  private boolean load(Table table, List<String> values, String directory, Effects effects) {
    LooseFiles loose = new LooseFiles(context.settings());
    loose.checkEmpty(directory, null, position);
    String source = TableExport.dataFolder(folder, exported, values);
    List<FileEntry> files = loose.dataFiles(source);
    if (!files.isEmpty()) {
      effects
          .data(table)
          .load(
              files,
              PartitionSpec.of(table, values, context.settings()),
              /* overwrite= */ false,
              /* keepSources= */ true);
    }
    return !files.isEmpty();
  }

  private boolean isInPlace() {
    return external && location == null;
  }

  private void require(Table table, boolean condition, String otherwise) {
    if (!condition) {
      throw ErrorCode.INSERT_MISMATCH.at(position, table.name(), otherwise);
    }
  }

  private static List<Field> partitionFields(Table table) {
    return table.partitionColumns().stream().map(TableColumn::field).toList();
  }

  /** What decides which rows a file gives. */
  private static List<Object> reading(Table table) {
    StorageFormat format = table.storage().format();
    Map<String, String> properties = new TreeMap<>(format.properties());
    properties.remove("serialization.format", "1");
    table
        .properties()
        .forEach(
            (key, value) -> {
              if (key.matches("skip\\.(header|footer)\\..*|serialization\\..*")) {
                properties.put(key, value);
              }
            });
    return List.of(format.inputFormat(), format.serde(), properties);
  }
}
