package dev.skep.qtests.changes;

import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * The ways to store the table {@code t (id int, name string, amount int, part int)}.
 *
 * <p>{@code -Dlayouts=orc,acid} picks those whose names hold one of these words.
 */
public enum ChangeLayout {
  TEXT(", part int)"),
  JSON_PARTITIONED(") PARTITIONED BY (part int) STORED AS JSONFILE"),
  SEQUENCE(", part int) STORED AS SEQUENCEFILE"),
  RCFILE(", part int) STORED AS RCFILE"),
  AVRO_PARTITIONED(") PARTITIONED BY (part int) STORED AS AVRO"),
  PARQUET(", part int) STORED AS PARQUET"),
  ORC_PARTITIONED_SORTED(
      ") PARTITIONED BY (part int) CLUSTERED BY (id) SORTED BY (amount) INTO 3 BUCKETS STORED AS ORC"),
  ACID(
      ", part int) STORED AS ORC TBLPROPERTIES ('transactional' = 'true')",
      "ALTER TABLE t COMPACT 'minor'",
      "ALTER TABLE t COMPACT 'major'"),
  ACID_PARTITIONED_BUCKETED(
      ") PARTITIONED BY (part int) CLUSTERED BY (id) INTO 3 BUCKETS STORED AS ORC"
          + " TBLPROPERTIES ('transactional' = 'true')",
      "ALTER TABLE t COMPACT 'minor'",
      "ALTER TABLE t COMPACT 'major'"),
  ICEBERG_POSITION_DELETES(
      ") PARTITIONED BY (part int) STORED BY ICEBERG",
      "OPTIMIZE TABLE t REWRITE DATA",
      "ALTER TABLE t SET PARTITION SPEC (bucket(2, id))",
      "ALTER TABLE t SET TBLPROPERTIES ('format-version' = '3')",
      "ALTER TABLE t EXECUTE EXPIRE_SNAPSHOTS RETAIN LAST 1"),
  ICEBERG_COPY_ON_WRITE(
      ", part int) PARTITIONED BY SPEC (truncate(2, part)) STORED BY ICEBERG STORED AS ORC"
          + " TBLPROPERTIES ('format-version' = '1')",
      "ALTER TABLE t COMPACT 'minor'");

  private final String definition;
  private final String maintenance;

  ChangeLayout(String definition, String... maintenance) {
    this.definition = definition;
    this.maintenance = String.join(";", maintenance);
  }

  public static List<ChangeLayout> picked() {
    List<String> words =
        List.of(System.getProperty("layouts", "").toUpperCase(Locale.ROOT).split(","));
    return Stream.of(values())
        .filter(layout -> words.stream().anyMatch(layout.name()::contains))
        .toList();
  }

  public String create() {
    return "CREATE TABLE t (id int, name string, amount int" + definition;
  }

  /** Statements such as compactions, which must leave the rows as they are; perhaps none. */
  public List<String> maintenance() {
    return maintenance.isEmpty() ? List.of() : List.of(maintenance.split(";"));
  }
}
