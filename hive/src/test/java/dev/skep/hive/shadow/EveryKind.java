package dev.skep.hive.shadow;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.error.SkepException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Runs the lines of every-kind.hql under shadow, each against the untouched production. */
public final class EveryKind {
  private static final String REFUSED = " -- refused";

  private EveryKind() {}

  public static void leavesProductionAlone(ShadowTrial trial) throws IOException {
    List<String> snapshots = makeProduction(trial);
    String plain = trial.locationOf("plain");
    String before = trial.production();
    List<String> surprises = new ArrayList<>();
    int number = 0;
    for (String line : scripts()) {
      String shadow = "sh" + number++;
      String script =
          line.replace("${plain}", plain)
              .replace("${first}", snapshots.get(0))
              .replace("${second}", snapshots.get(1));
      String failure = "";
      try {
        trial.inShadow(shadow, script);
      } catch (SkepException e) {
        failure = e.describe();
      }
      if (line.endsWith(REFUSED) ? !failure.contains("shadow run") : !failure.isEmpty()) {
        surprises.add(script + "\n" + failure);
      }
      // Nor may clearing the shadow away harm production.
      trial.really("DROP DATABASE IF EXISTS " + shadow + " CASCADE");
      assertEquals(script, before, trial.production());
    }
    assertEquals(List.of(), surprises);
  }

  static List<String> scripts() throws IOException {
    try (InputStream text = EveryKind.class.getResourceAsStream("every-kind.hql")) {
      return new String(text.readAllBytes(), StandardCharsets.UTF_8)
          .lines()
          .filter(line -> !line.startsWith("--"))
          .flatMap(line -> Stream.of("plain", "acid", "ice").map(t -> line.replace("${t}", t)))
          .distinct()
          .toList();
    }
  }

  /** Gives the ids of the Iceberg table's two snapshots. */
  private static List<String> makeProduction(ShadowTrial trial) {
    trial.reset();
    String script =
        """
        CREATE TABLE plain (id int, v string) PARTITIONED BY (p string) STORED AS ORC;
        INSERT INTO plain VALUES (1, 'one', 'a'), (2, 'two', 'a'), (3, 'three', 'b');
        CREATE TABLE empty LIKE plain;
        CREATE TABLE acid LIKE plain TBLPROPERTIES ('transactional' = 'true');
        CREATE TABLE ice (id int, v string) PARTITIONED BY (p string) STORED BY ICEBERG STORED AS ORC
          TBLPROPERTIES ('write.data.path' = '${root}/data/ice');
        CREATE EXTERNAL TABLE outside LIKE plain LOCATION '${root}/data/orc';
        FROM plain INSERT INTO acid SELECT * INSERT INTO ice SELECT * INSERT INTO outside SELECT *;
        FROM plain INSERT INTO acid SELECT id + 3, v, p INSERT INTO ice SELECT id + 3, v, p;
        CREATE TABLE appended STORED AS ORC
          TBLPROPERTIES ('transactional' = 'true', 'transactional_properties' = 'insert_only') AS SELECT * FROM plain;
        ALTER TABLE ice CREATE BRANCH audit;
        ALTER TABLE outside DROP PARTITION (p = 'b');
        CREATE TABLE lake (id int) STORED BY ICEBERG LOCATION '${root}/data/lake'
          TBLPROPERTIES ('iceberg.catalog' = 'location_based_table',
            'write.metadata.delete-after-commit.enabled' = 'true', 'write.metadata.previous-versions-max' = '1');
        INSERT INTO lake VALUES (1);
        CREATE EXTERNAL TABLE flat (id int CONSTRAINT known NOT NULL, v string) LOCATION '${root}/data/flat';
        INSERT INTO flat VALUES (1, 'one'), (9, 'nine');
        CREATE VIEW seen PARTITIONED ON (p) AS SELECT id, p FROM plain;
        ALTER VIEW seen ADD PARTITION (p = 'a');
        CREATE MATERIALIZED VIEW stored PARTITIONED ON (p) AS SELECT * FROM acid;
        CREATE FUNCTION f AS 'some.Class';
        EXPORT TABLE plain TO '${root}/export';
        SELECT snapshot_id FROM prod.ice.snapshots ORDER BY parent_id NULLS FIRST""";
    return trial.really(script).lines().toList();
  }
}
