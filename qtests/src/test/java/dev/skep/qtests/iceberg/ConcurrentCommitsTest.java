package dev.skep.qtests.iceberg;

import static org.apache.iceberg.types.Types.NestedField.optional;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.qtests.Meanwhile;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.expressions.Expressions;
import org.apache.iceberg.types.Types;
import org.junit.Rule;
import org.junit.Test;
import org.junit.runner.RunWith;

/** Another engine, which takes none of Skep's locks, commits while a statement runs. */
@RunWith(WithIcebergLibrary.class)
public class ConcurrentCommitsTest {
  private static final Schema SCHEMA =
      new Schema(
          optional(1, "p", Types.IntegerType.get()), optional(2, "n", Types.IntegerType.get()));

  /** The column n, once the other engine has acted. */
  private static final String N = Meanwhile.before("n");

  private static final List<Map<String, String>> MODES =
      List.of(
          Map.of(),
          Map.of("write.update.mode", "merge-on-read", "write.delete.mode", "merge-on-read"),
          Map.of("format-version", "3"));

  @Rule public final IcebergWarehouse warehouse = new IcebergWarehouse();
  private LibraryTable table;
  private String name = "t";

  private void create(Map<String, String> properties) {
    name += "t";
    PartitionSpec spec = PartitionSpec.builderFor(SCHEMA).identity("p").build();
    table = warehouse.create(name, spec.schema(), spec, properties);
    table.append(List.of(row(1, 10), row(1, 11)));
  }

  private static Record row(int p, int n) {
    return GenericRecord.create(SCHEMA).copy("p", p, "n", n);
  }

  private void run(String statement, Runnable other) {
    Meanwhile.run(other, () -> warehouse.run(statement.replace("$t", name)));
  }

  private void assertConflicts(String statement, Runnable other, String... rowsLeft) {
    Set<String> expected = warehouse.dataFileNames(table);
    Runnable counted =
        () -> {
          Set<String> before = warehouse.dataFileNames(table);
          other.run();
          warehouse.dataFileNames(table).stream()
              .filter(file -> !before.contains(file))
              .forEach(expected::add);
        };
    SkepException failure = assertThrows(SkepException.class, () -> run(statement, counted));
    assertEquals(failure.detail(), ErrorCode.COMMIT_FAILED, failure.code());
    table.assertHolds(List.of(rowsLeft));
    assertEquals(expected, warehouse.dataFileNames(table));
  }

  @Test
  public void aChangeConflictsOnlyWithRowsThatItCouldHaveChanged() {
    for (Map<String, String> mode : MODES) {
      create(mode);
      String update = "UPDATE $t SET n = " + N + " + 10 WHERE p = 1 AND n < 11";
      assertConflicts(update, () -> table.append(List.of(row(1, 5))), "1\t10", "1\t11", "1\t5");
      run(update, () -> table.append(List.of(row(2, 5))));
      table.assertHolds(List.of("1\t20", "1\t11", "1\t15", "2\t5"));
    }
  }

  @Test
  public void snapshotIsolationLetsAddedRowsPass() {
    create(Map.of("write.update.isolation-level", "snapshot"));
    run("UPDATE $t SET n = " + N + " + 10", () -> table.append(List.of(row(1, 5))));
    table.assertHolds(List.of("1\t20", "1\t21", "1\t5"));
  }

  @Test
  public void anUpdateNeverBringsBackDeletedRows() {
    for (Map<String, String> mode : MODES) {
      create(mode);
      assertConflicts(
          "UPDATE $t SET n = " + N + " + 10 WHERE n = 10",
          () -> table.latest().newDelete().deleteFromRowFilter(Expressions.equal("p", 1)).commit());
    }
  }

  @Test
  public void aRewrittenFileBringsBackNoRowThatWasDeletedByValue() {
    create(Map.of());
    String update = "UPDATE $t SET n = " + N + " + 10 WHERE n = 10";
    assertConflicts(update, () -> table.deleteValues(List.of(row(1, 11)), "n"), "1\t10");
    run(update, () -> table.deleteValues(List.of(row(2, 11)), "n"));
    table.assertHolds(List.of("1\t20"));
  }

  @Test
  public void anOverwriteThatReadsItsTableLosesNoRows() {
    for (String target : List.of("$t SELECT p,", "$t PARTITION (p = 1) SELECT")) {
      create(Map.of());
      String overwrite = "INSERT OVERWRITE TABLE " + target + " " + N + " + 1 FROM $t WHERE p = 1";
      assertConflicts(overwrite, () -> table.append(List.of(row(1, 5))), "1\t10", "1\t11", "1\t5");
      run(overwrite, () -> table.append(List.of(row(2, 5))));
      table.assertHolds(List.of("1\t11", "1\t12", "1\t6", "2\t5"));
    }
  }

  @Test
  public void aQueryKeepsItsSnapshotAndHoldsUpNoWriter() {
    create(Map.of());
    Meanwhile.run(
        () ->
            warehouse.runApart(
                "UPDATE " + name + " SET n = 0; INSERT INTO " + name + " VALUES (2, 2)"),
        () -> assertEquals(List.of("10", "11"), warehouse.sorted("SELECT " + N + " FROM " + name)));
    table.assertHolds(List.of("1\t0", "1\t0", "2\t2"));
  }

  @Test
  public void nothingIsDeletedAfterACommitWhoseOutcomeIsUnknown() throws IOException {
    try (RestServer server = new RestServer(warehouse.newFolder().toPath())) {
      warehouse.run(
          """
          SET iceberg.catalog.r.type=rest; SET iceberg.catalog.r.uri=%s; SET iceberg.catalog.r.token=%s;
          CREATE TABLE served STORED BY ICEBERG TBLPROPERTIES ('iceberg.catalog'='r') AS SELECT 1 AS n"""
              .formatted(server.uri(), RestServer.TOKEN));
      for (String statement :
          List.of(
              "INSERT INTO served VALUES (2), (3)",
              "UPDATE served SET n = 4 WHERE n = 3",
              "OPTIMIZE TABLE served REWRITE DATA")) {
        server.losesNextAnswer = true;
        server.staysSilent = true;
        warehouse.assertFails(statement, "it is not known whether");
        server.staysSilent = false;
      }
      assertEquals(List.of("1", "2", "4"), warehouse.sorted("SELECT * FROM served"));
    }
  }

  @Test
  public void appendsOfSeveralEnginesAllArriveOnce() throws Exception {
    create(Map.of("commit.retry.num-retries", "50", "commit.retry.min-wait-ms", "5"));
    List<String> expected = new ArrayList<>(List.of("1\t10", "1\t11"));
    List<Callable<Object>> writers = new ArrayList<>();
    List<Integer> values = List.of(1, 2, 3);
    for (int p : List.of(2, 3, 4, 5)) {
      values.forEach(n -> expected.add(p + "\t" + n));
      String insert = "INSERT INTO " + name + " VALUES (" + p + ", %d)";
      Consumer<Integer> write =
          p == 2 ? n -> table.append(row(p, n)) : n -> warehouse.runApart(insert.formatted(n));
      writers.add(Executors.callable(() -> values.forEach(write)));
    }
    ExecutorService threads = Executors.newCachedThreadPool();
    try {
      for (Future<?> writer : threads.invokeAll(writers)) {
        writer.get();
      }
    } finally {
      threads.shutdown();
    }
    table.assertHolds(expected);
  }
}
