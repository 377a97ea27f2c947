package dev.skep.tables.iceberg.catalog;

import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.skep.exec.storage.Locations;
import dev.skep.semantic.catalog.IcebergRecord;
import dev.skep.semantic.catalog.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import org.apache.iceberg.TableMetadata;
import org.apache.iceberg.TableMetadataParser;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.util.JsonUtil;

/** The metadata of a new table that begins with another's snapshots, and copies no file. */
final class ForkedMetadata {
  private ForkedMetadata() {}

  /** Writes it into the copy's folder, and gives the copy's record. */
  static Table write(TableMetadata source, Table copy, VolumeIo io) {
    String folder = copy.storage().location();
    Map<String, String> properties = new TreeMap<>(source.properties());
    properties.keySet().removeIf(IcebergRecord::namesAnotherPlace);
    RecordContents.ofMetadata(copy).forEach(properties::putIfAbsent);
    properties.keySet().removeAll(TableProperties.RESERVED_PROPERTIES);
    properties.put(TableProperties.GC_ENABLED, "false");
    // Iceberg's builder would keep the log of earlier metadata files, which a commit may delete.
    ObjectNode json = JsonUtil.parse(TableMetadataParser.toJson(source), node -> (ObjectNode) node);
    json.remove(List.of("metadata-log", "statistics", "partition-statistics"));
    json.put("table-uuid", UUID.randomUUID().toString()).put("location", folder);
    properties.forEach(json.putObject("properties")::put);
    String file = Locations.child(folder, "metadata/00000-" + UUID.randomUUID() + ".metadata.json");
    TableMetadata forked = TableMetadataParser.fromJson(file, json.toString());
    TableMetadataParser.write(forked, io.newOutputFile(file));
    Map<String, String> ofRecord = new TreeMap<>(copy.properties());
    ofRecord.keySet().removeIf(IcebergRecord::isDerived);
    return RecordContents.pointingAt(file, copy.withProperties(ofRecord), forked);
  }
}
