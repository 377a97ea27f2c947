package dev.skep.semantic.catalog;

import dev.skep.exec.extension.HiveClasses;
import dev.skep.exec.storage.Locations;
import java.util.List;

/**
 * What an export says of its table. Its folder holds that as {@code _metadata}, and beside it the
 * files: under {@code data}, or under the name of each partition.
 */
public record TableExport(Table table, List<Partition> partitions) {
  public static final String METADATA = "_metadata";

  /** Translates the text of {@code _metadata}, which holds the Metastore's own records. */
  public interface Codec {
    String encode(TableExport export);

    /**
     * @param path of the file, for errors
     */
    TableExport decode(String text, String path);
  }

  /** Loads Hive's jars. */
  public static Codec codec() {
    return HiveClasses.instantiate("dev.skep.hive.metastore.ExportJson", Codec.class);
  }

  /** Where the files of the table, or of the partition with these values, lie in an export. */
  public static String dataFolder(String export, Table table, List<String> values) {
    return Locations.child(export, values.isEmpty() ? "data" : PartitionNames.of(table, values));
  }
}
