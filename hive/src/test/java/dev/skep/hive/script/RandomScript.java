package dev.skep.hive.script;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Random;

/**
 * Makes a script that succeeds, in the database {@code ${db}} and the folder {@code ${dir}}, over
 * tables of every layout. Nearly each statement leaves another state if it runs twice, not at all,
 * or out of its turn.
 */
final class RandomScript {
  private static final String COLUMNS = "id, v, p";

  /** None is Parquet, which Hive's jars on this class path have in another version. */
  private enum Layout {
    TEXT("STORED AS TEXTFILE"),
    ORC("STORED AS ORC"),
    ACID("STORED AS ORC TBLPROPERTIES ('transactional' = 'true')"),
    ICEBERG("STORED BY ICEBERG STORED AS AVRO");

    private final String clause;

    Layout(String clause) {
      this.clause = clause;
    }
  }

  private record Table(String name, Layout layout, boolean partitioned) {}

  private final Random random;
  private final List<String> statements = new ArrayList<>();
  private final List<Table> tables = new ArrayList<>();
  private final List<String> temporary = new ArrayList<>();
  private int serial;

  private RandomScript(Random random) {
    this.random = random;
  }

  /**
   * @param steps how many things it does after setting up, each in a statement or a few
   */
  static List<String> generate(Random random, int steps) {
    RandomScript script = new RandomScript(random);
    script.setUp();
    for (int i = 0; i < steps; i++) {
      script.step();
    }
    return script.statements;
  }

  private void setUp() {
    add("CREATE DATABASE ${db}");
    add("USE ${db}");
    add("SET hive.exec.dynamic.partition.mode=nonstrict");
    add("SET hivevar:k=1");
    add("CREATE TEMPORARY MACRO bump(x int) x * 2 %% 1000 + 1");
    for (Layout layout :
        List.of(
            pick(List.of(Layout.TEXT, Layout.ORC)),
            Layout.ACID,
            Layout.ICEBERG,
            pick(List.of(Layout.values())))) {
      Table table = new Table("t" + ++serial, layout, random.nextBoolean());
      String columns =
          table.partitioned() ? "id int, v int) PARTITIONED BY (p int" : "id int, v int, p int";
      add("CREATE TABLE %s (%s) %s", table.name(), columns, layout.clause);
      tables.add(table);
      addValues(table.name());
    }
  }

  private void step() {
    Table table = pick(tables);
    String name = table.name();
    switch (random.nextInt(21)) {
      case 0 -> addValues(name);
      case 1, 2 -> add("INSERT INTO %s %s", name, select(source()));
      case 3 -> add("INSERT OVERWRITE TABLE %s SELECT id, bump(v), p FROM %s", name, source());
      case 4 -> add("UPDATE %s SET v = bump(v) + ${k} WHERE id %% 3 > 0", name);
      case 5 -> add("DELETE FROM %s WHERE id %% 4 = %d", name, random.nextInt(4));
      case 6 ->
          add(
              "MERGE INTO %s t USING (SELECT id + 1 AS id, max(v) AS v FROM %s GROUP BY id) s ON t.id = s.id"
                  + " WHEN MATCHED THEN UPDATE SET v = bump(t.v + s.v) WHEN NOT MATCHED THEN INSERT VALUES (s.id, s.v, 1)",
              name, source());
      case 7, 8 -> addMultiInsert();
      case 9 -> {
        add("TRUNCATE TABLE %s", name);
        addValues(name);
      }
      case 10 -> replace(table);
      case 11 -> rename(table);
      case 12 -> addDefinitions(table);
      case 13, 14 -> addTemporary(name);
      case 15 -> add("SET hivevar:k=%d", ++serial);
      case 16 -> addView(name);
      case 17 -> addSharedFolder(name);
      case 18, 19 -> addPartitionInserts(table);
      default -> add("SELECT count(*), sum(v) FROM %s", source());
    }
  }

  private void addValues(String table) {
    int id = random.nextInt(12);
    add(
        "INSERT INTO %s VALUES (%d, ${k}, 0), (%d, %d, 1), (%d, 5, 2)",
        table, id, id + 1, ++serial, id + 2);
  }

  /** Its source is none of its targets, as such a statement cannot always be resumed. */
  private void addMultiInsert() {
    List<Table> others = new ArrayList<>(tables);
    Table source = others.remove(random.nextInt(others.size()));
    others.remove(random.nextInt(others.size()));
    add(
        "FROM %s INSERT INTO %s SELECT id, v + 1, p WHERE id %% 2 = 0 INSERT INTO %s SELECT id, v + 2, p WHERE id %% 3 > 0",
        source.name(), others.get(0).name(), others.get(1).name());
  }

  private void replace(Table old) {
    String copy = "copy" + ++serial;
    Table anew = new Table(old.name(), pick(List.of(Layout.values())), false);
    add("CREATE TEMPORARY TABLE %s AS SELECT %s FROM %s", copy, COLUMNS, old.name());
    add("DROP TABLE %s", old.name());
    add(
        "CREATE TABLE %s %s AS SELECT id, bump(v) AS v, p FROM %s",
        anew.name(), anew.layout().clause, copy);
    tables.set(tables.indexOf(old), anew);
    temporary.add(copy);
  }

  private void rename(Table old) {
    Table anew = new Table("t" + ++serial, old.layout(), old.partitioned());
    add("ALTER TABLE %s RENAME TO %s", old.name(), anew.name());
    tables.set(tables.indexOf(old), anew);
  }

  private void addDefinitions(Table table) {
    int number = ++serial;
    if (table.layout() == Layout.ICEBERG) {
      add("ALTER TABLE %s CREATE BRANCH b%d", table.name(), number);
    } else if (table.layout() == Layout.ACID && random.nextBoolean()) {
      add("ALTER TABLE %s COMPACT 'major' AND WAIT", table.name());
    } else if (table.partitioned()) {
      add("ALTER TABLE %s ADD PARTITION (p = %d)", table.name(), number + 2);
    } else {
      add("CREATE TABLE wide%d (a int) %s", number, pick(List.of(Layout.values())).clause);
      add("ALTER TABLE wide%d ADD COLUMNS (b int)", number);
    }
  }

  private void addTemporary(String source) {
    if (temporary.isEmpty() || random.nextBoolean()) {
      String name = "scratch" + ++serial;
      Layout layout = pick(List.of(Layout.TEXT, Layout.ACID));
      add(
          "CREATE TEMPORARY TABLE %s %s AS SELECT %s FROM %s",
          name, layout.clause, COLUMNS, source);
      temporary.add(name);
    } else {
      add("INSERT INTO %s %s", pick(temporary), select(source));
    }
    add("UPDATE %s SET v = v + 1", source);
    add("INSERT INTO %s %s", pick(tables).name(), select(pick(temporary)));
  }

  private void addView(String table) {
    String view = "view" + ++serial;
    add("CREATE VIEW %s AS SELECT %s FROM %s", view, COLUMNS, table);
    addValues(table);
    add("INSERT INTO %s %s", pick(tables).name(), select(view));
    add("DROP VIEW %s", view);
  }

  /** The reader never names what the writer does. */
  private void addSharedFolder(String source) {
    String name = "outside" + ++serial;
    String folder = "${dir}/${db}/" + name;
    add("CREATE EXTERNAL TABLE %s (id int, v int, p int) LOCATION '%s'", name, folder);
    add("INSERT OVERWRITE DIRECTORY '%s' %s", folder, select(source));
    add("INSERT INTO %s %s", pick(tables).name(), select(name));
  }

  private void addPartitionInserts(Table table) {
    for (int i = 0; i < 2; i++) {
      int p = random.nextInt(3);
      add(
          "INSERT %s TABLE %s %s FROM %s WHERE p <> %d",
          table.partitioned() && random.nextBoolean() ? "OVERWRITE" : "INTO",
          table.name(),
          (table.partitioned() ? "PARTITION (p = %d) SELECT id, bump(v)" : "SELECT id, bump(v), %d")
              .formatted(p),
          source(),
          p);
    }
  }

  private String source() {
    return temporary.isEmpty() || random.nextInt(3) > 0 ? pick(tables).name() : pick(temporary);
  }

  private String select(String source) {
    return "SELECT id, bump(v) + ${k}, p FROM " + source + " WHERE id % 3 <> " + random.nextInt(3);
  }

  private <T> T pick(List<T> choices) {
    return choices.get(random.nextInt(choices.size()));
  }

  @SuppressWarnings("AnnotateFormatMethod") // The annotation is not on the class path.
  private void add(String format, Object... arguments) {
    statements.add(String.format(Locale.ROOT, format, arguments));
  }
}
