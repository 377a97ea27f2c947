package dev.skep.semantic.catalog;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The versions of its sources that a materialized view was built from. Hive records one kind or the
 * other, and only if every source has a version of that kind.
 *
 * @param writeIds by table, Hive's text of the valid write ids, such as {@code 7:5:5:}
 * @param snapshotIds by table, the id of an Iceberg snapshot
 */
public record SourceVersions(Map<String, String> writeIds, Map<String, Long> snapshotIds) {
  public static final SourceVersions UNKNOWN = new SourceVersions(Map.of(), Map.of());

  private static final String WRITE_IDS = "validTxnList";
  private static final String SNAPSHOTS = "tableSnapshots";
  private static final String SNAPSHOT_ID = "snapshotId";

  /**
   * Reads {@link Materialization#snapshot}. Hive 3 stored the write ids without JSON around them.
   */
  public static SourceVersions parse(String stored) {
    Map<String, Long> snapshotIds = new TreeMap<>();
    String list;
    try {
      JsonNode json = new ObjectMapper().readTree(stored);
      json.path(SNAPSHOTS).properties().stream()
          .filter(each -> each.getValue().has(SNAPSHOT_ID))
          .forEach(
              each -> snapshotIds.put(each.getKey(), each.getValue().path(SNAPSHOT_ID).asLong()));
      list = json.path(WRITE_IDS).asText("");
    } catch (JsonProcessingException e) {
      list = stored;
    }
    Map<String, String> writeIds = new TreeMap<>();
    Stream.of(list.split("\\$"))
        .map(table -> table.split(":", 2))
        .filter(parts -> parts.length == 2)
        .forEach(parts -> writeIds.put(parts[0], parts[1]));
    return new SourceVersions(writeIds, snapshotIds);
  }

  public SourceVersions plus(SourceVersions more) {
    SourceVersions both = new SourceVersions(new TreeMap<>(writeIds), new TreeMap<>(snapshotIds));
    both.writeIds.putAll(more.writeIds);
    both.snapshotIds.putAll(more.snapshotIds);
    return both;
  }

  /** The text for {@link Materialization#snapshot}, for a view of so many tables. */
  public String format(int sources) {
    ObjectNode json = JsonNodeFactory.instance.objectNode();
    if (writeIds.size() == sources) {
      // The list begins with a transaction's id, which nothing reads back.
      StringBuilder list = new StringBuilder("0");
      writeIds.forEach((table, ids) -> list.append('$').append(table).append(':').append(ids));
      json.put(WRITE_IDS, list.toString());
    } else if (snapshotIds.size() == sources) {
      ObjectNode tables = json.putObject(SNAPSHOTS);
      snapshotIds.forEach((table, id) -> tables.putObject(table).put(SNAPSHOT_ID, id));
    }
    return json.isEmpty() ? "" : json.toString();
  }

  /** As DESCRIBE FORMATTED shows it. */
  public String describe(TableName source) {
    String name = source.toString();
    if (writeIds.containsKey(name)) {
      return ":" + writeIds.get(name);
    }
    return snapshotIds.containsKey(name)
        ? "SnapshotContext{snapshotId=" + snapshotIds.get(name) + "}"
        : "N/A";
  }
}
