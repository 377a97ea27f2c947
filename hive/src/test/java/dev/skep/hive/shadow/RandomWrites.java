package dev.skep.hive.shadow;

import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeSet;

/** Random writes to production tables of every layout, with and without partitions. */
public final class RandomWrites {
  private static final Map<String, String> LAYOUTS =
      Map.of(
          "plain", "STORED AS ORC",
          "acid", "STORED AS ORC TBLPROPERTIES ('transactional' = 'true')",
          "ice", "STORED BY ICEBERG STORED AS ORC");

  private RandomWrites() {}

  /**
   * @param writes to the tables of each layout
   */
  public static void agreeWithProduction(ShadowTrial trial, int seed, int writes)
      throws IOException {
    Random random = new Random(seed);
    StringBuilder tables = new StringBuilder();
    StringBuilder script = new StringBuilder("-- seed " + seed + "\n");
    for (String name : new TreeSet<>(LAYOUTS.keySet())) {
      tables.append(
          """
          CREATE TABLE ${t} (id int NOT NULL, v int) PARTITIONED BY (p int) ${layout};
          CREATE TABLE ${t}_whole (id int, v int, p int) ${layout};
          FROM (SELECT explode(array(0, 1, 2, 3, 4, 5, 6, 7, 8, 9)) AS n) numbers
          INSERT INTO ${t} SELECT n, n, nullif(n % 5, 4) INSERT INTO ${t}_whole SELECT n, n, n % 5;
          """
              .replace("${t}", name)
              .replace("${layout}", LAYOUTS.get(name)));
      for (int i = 0; i < writes; i++) {
        String table = random.nextInt(4) == 0 ? name + "_whole" : name;
        script.append(randomStatement(table, random)).append(";\n");
        script.append("SELECT * FROM " + table + " ORDER BY id, v, p;\n");
      }
    }
    trial.reset();
    trial.really(tables.toString());
    trial.inShadowThenReally(script.toString());
  }

  private static String randomStatement(String table, Random random) {
    List<String> forms =
        List.of(
            "INSERT INTO ${t} SELECT id + 10, v, nullif(p + 1, ${n}) FROM ${t} WHERE id % 4 = ${n}",
            "INSERT OVERWRITE TABLE ${t} SELECT id, v + 1, p FROM ${t} WHERE id % 3 <> ${n} AND p > ${n}",
            "UPDATE ${t} SET v = v + 100 WHERE p = ${n}",
            "DELETE FROM ${t} WHERE id = ${n} + 5",
            "MERGE INTO ${t} t USING (SELECT explode(array(${n}, 50)) AS id) s ON t.id = s.id AND t.p = ${n}"
                + " WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT VALUES (s.id, 0, 3 - ${n})",
            "INSERT INTO ${t} PARTITION (p = ${n}) VALUES (20, 20)",
            "INSERT OVERWRITE TABLE ${t} PARTITION (p = ${n}) SELECT id, -v FROM ${t} WHERE p <= ${n} AND id < 8",
            "ALTER TABLE ${t} DROP IF EXISTS PARTITION (p = ${n})",
            "TRUNCATE TABLE ${t}");
    int form = random.nextInt(table.endsWith("_whole") ? 5 : forms.size());
    return forms.get(form).replace("${t}", table).replace("${n}", "" + random.nextInt(4));
  }
}
