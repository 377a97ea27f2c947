package dev.skep.semantic.storage;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.catalog.Storage;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableName;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Spark's data source tables. Where Spark cannot describe one in Hive's terms, it records a
 * placeholder: SequenceFiles of one dummy column, perhaps in an empty folder. The real format and
 * columns are then in the table's properties, and the real folder in the SerDe's.
 */
public final class SparkTable {
  private static final String PROVIDER = "spark.sql.sources.provider";
  private static final String BUCKETS = SparkSchema.KEY + ".numBuckets";
  private static final String PARTITION_PROVIDER = "spark.sql.partitionProvider";
  private static final String PATH = "path";

  /** STORED AS names, by the names of Spark's sources whose tables are just their files. */
  private static final Map<String, String> FORMATS =
      Map.ofEntries(
          Map.entry("parquet", "parquet"),
          Map.entry("org.apache.spark.sql.parquet", "parquet"),
          Map.entry("org.apache.spark.sql.execution.datasources.parquet", "parquet"),
          Map.entry("orc", "orc"),
          Map.entry("org.apache.spark.sql.hive.orc", "orc"),
          Map.entry("org.apache.spark.sql.execution.datasources.orc", "orc"),
          Map.entry("avro", "avro"),
          Map.entry("com.databricks.spark.avro", "avro"));

  /** The options, in lower case, that change neither which files are read nor how. */
  private static final Set<String> HARMLESS_OPTIONS =
      Set.of(PATH, "serialization.format", "compression", "mergeschema", "skiphivemetadata");

  private SparkTable() {}

  /** Refuses a source whose rows are not simply those in the table's files, such as Delta. */
  public static void checkSource(TableName name, Map<String, String> properties) {
    String provider = provider(properties);
    if (provider != null && !FORMATS.containsKey(provider)) {
      throw ErrorCode.UNSUPPORTED.raise(
          "the table "
              + name
              + ", which is stored by Spark's source "
              + properties.get(PROVIDER)
              + ",");
    }
  }

  /** Refuses a table whose files need not lie where the catalog says. */
  public static void checkManageable(Table table) {
    checkSource(table.name(), table.properties());
    if (isPlaceholder(table, table.storage())) {
      throw ErrorCode.UNSUPPORTED.raise(
          "changing or counting the files of "
              + table.name()
              + ", which Spark records as a placeholder,");
    }
  }

  /** Spark's buckets have another hash and other file names, and it fails on any other file. */
  public static void checkWritable(Table table) {
    checkManageable(table);
    String provider = provider(table.properties());
    if (provider != null && table.properties().containsKey(BUCKETS)) {
      throw ErrorCode.UNSUPPORTED.raise(
          "writing to " + table.name() + ", which has Spark's buckets,");
    } else if (provider != null
        && FormatDescriptor.ofOutput(table.storage().format())
            != FormatDescriptor.ofOutput(format(provider))) {
      throw ErrorCode.UNSUPPORTED.raise(
          "writing to "
              + table.name()
              + " in another format than "
              + provider
              + ", which Spark takes it for,");
    }
  }

  /** Whether this storage, the table's or a partition's, only stands in for the real one. */
  static boolean isPlaceholder(Table table, Storage storage) {
    return provider(table.properties()) != null
        && (FormatDescriptor.ofInput(storage.format()) == FormatDescriptor.SEQUENCE
            || storage.location().endsWith("-__PLACEHOLDER__"));
  }

  /** The storage that a placeholder stands for; that of any other table as it is. */
  static Storage toRead(Table table, Settings settings) {
    checkSource(table.name(), table.properties());
    String provider = provider(table.properties());
    if (provider == null || !isPlaceholder(table, table.storage())) {
      return table.storage();
    }
    SparkSchema schema = new SparkSchema(table);
    if (!schema.partitionColumns().equals(table.partitionColumnNames())
        || (table.isPartitioned()
            && !"catalog".equals(table.properties().get(PARTITION_PROVIDER)))) {
      throw SparkSchema.refused(table, "whose partitions are not in the catalog");
    }
    // Spark finds ORC's columns by name.
    StorageFormat format =
        format(provider).withProperties(Map.of("orc.force.positional.evolution", "false"));
    return new Storage(schema.dataColumns(), format, Locations.qualify(path(table), settings));
  }

  private static String path(Table table) {
    Map<String, String> options = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    options.putAll(table.storage().format().properties());
    for (String option : options.keySet()) {
      if (!HARMLESS_OPTIONS.contains(option.toLowerCase(Locale.ROOT))) {
        throw SparkSchema.refused(table, "which has the option " + option);
      }
    }
    String path = options.getOrDefault(PATH, "");
    if (path.isBlank() || path.chars().anyMatch(c -> "*?[{".indexOf(c) >= 0)) {
      throw SparkSchema.refused(table, "whose path is missing or a pattern");
    }
    return path;
  }

  private static StorageFormat format(String provider) {
    return Formats.storedAs(Objects.requireNonNull(FORMATS.get(provider))).orElseThrow();
  }

  /** In lower case; null for a table of Hive's, even one that Spark made. */
  private static @Nullable String provider(Map<String, String> properties) {
    String provider = properties.getOrDefault(PROVIDER, "hive").strip().toLowerCase(Locale.ROOT);
    return provider.equals("hive") ? null : provider;
  }
}
