package dev.skep.qtests.cluster;

import static dev.skep.qtests.cluster.TezRule.run;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNotEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.apache.hadoop.yarn.api.records.ApplicationId;
import org.apache.hadoop.yarn.api.records.YarnApplicationState;
import org.junit.After;
import org.junit.Before;
import org.junit.ClassRule;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.Timeout;

/** What a Tez session does beyond giving the right rows. */
public class TezSessionTest {
  @ClassRule
  public static final TezRule TEZ =
      new TezRule(
          1,
          Map.of(
              "yarn.minicluster.yarn.nodemanager.resource.memory-mb", "1536",
              "tez.am.container.idle.release-timeout-min.millis", "2000",
              "tez.am.container.idle.release-timeout-max.millis", "2000"));

  private static final String COUNT = "SELECT count(*) FROM facts WHERE id >= 0";

  @Rule public final Timeout timeout = Timeout.seconds(600);

  private Session session;

  /** Of 40,000 facts in four files, nine in ten have the key 0. */
  @Before
  public void fill() throws IOException {
    session = TEZ.openSession();
    run(
        session,
        """
        SET hive.exec.mode.local.auto=true;
        CREATE TABLE facts PARTITIONED BY (part) AS
        SELECT pos AS id, if(pos % 10 = 0, pos % 1000, 0) AS k, pos % 4 AS part FROM (SELECT posexplode(split(space(39999), ' '))) s;
        CREATE TABLE keys AS SELECT id AS k, id % 7 AS colour FROM facts WHERE id < 1000;
        SET hive.exec.mode.local.auto=false; SET skep.single.task.bytes=0; SET hive.auto.convert.join=false;
        SET mapreduce.input.fileinputformat.split.maxsize=130k""");
  }

  @After
  public void close() {
    session.close();
  }

  @Test
  public void dividesASkewedPartitionUnlessALaterOperatorNeedsItWhole() {
    run(session, "SET hive.exec.reducers.bytes.per.reducer=60k; SET hive.exec.reducers.max=4");
    String join = " FROM facts f LEFT JOIN keys k ON f.k = k.k";
    TezRule.Result divided = run(session, "SELECT count(*), sum(id), count(colour)" + join);
    assertEquals(List.of("40000 799980000 40000"), divided.rows());
    TezRule.Result whole =
        run(session, "SELECT f.k, count(*) n, max(id)" + join + " GROUP BY f.k HAVING n > 40");
    assertEquals(List.of("0 36040 39999"), whole.rows());
    assertTrue(
        divided.jobs().get(0).reduceMillis().size() > whole.jobs().get(0).reduceMillis().size());
  }

  @Test
  public void choosesReduceTasksFromWhatTheMapsSent() {
    run(session, "SET hive.exec.reducers.bytes.per.reducer=300k");
    String query = "SELECT id, count(*) n FROM facts WHERE id %% %d = 0 GROUP BY id HAVING n > 1";
    assertEquals(1, run(session, query.formatted(1000)).jobs().get(0).reduceMillis().size());
    TezRule.Result all = run(session, query.formatted(1));
    assertEquals(List.of(), all.rows());
    assertTrue(all.jobs().get(0).reduceMillis().size() > 1);
    assertTrue(all.jobs().get(0).counters().get("shuffled bytes") > 40_000);
    String explained =
        String.join("\n", run(session, "EXPLAIN ANALYZE " + query.formatted(1)).rows());
    assertTrue(explained, explained.contains("shuffled rows 40000"));
  }

  @Test
  public void passesRowsFromOneShuffleToTheNextInOneGraph() {
    TezRule.Result result =
        run(
            session,
            "SELECT n, count(*) FROM (SELECT k, count(*) n FROM facts GROUP BY k) s GROUP BY n");
    assertEquals(Set.of("40 99", "36040 1"), Set.copyOf(result.rows()));
    String last = result.notes().get(result.notes().size() - 1);
    assertTrue(last, last.matches("Map 1: (\\d+)/\\1  Reduce 1: 1/1  Reduce 2: 1/1"));
  }

  @Test
  public void keepsItsApplicationThroughAnErrorAndACancellation() throws Exception {
    List<String> application = run(session, COUNT).applications();
    TezRule.Result failed = TezRule.attempt(session, "SELECT (SELECT colour FROM keys) FROM facts");
    assertEquals(ErrorCode.CARDINALITY, failed.outcome().failure().code());
    Path started = TEZ.getRoot().toPath().resolve("started");
    CompletableFuture<TezRule.Result> stuck =
        CompletableFuture.supplyAsync(
            () ->
                TezRule.attempt(
                    session,
                    "SELECT TRANSFORM (k) USING 'touch " + started + " && sleep 600' FROM keys"));
    while (!Files.exists(started) && !stuck.isDone()) {
      Thread.sleep(50);
    }
    session.cancel();
    assertEquals(ErrorCode.CANCELLED, stuck.get().outcome().failure().code());
    assertEquals(application, run(session, COUNT).applications());
  }

  @Test
  public void aTaskSeesTheSettingsOfItsOwnStatementAlone() throws Exception {
    // The tag starts a new session, which the first statement's settings must not outlive.
    run(session, "SET mapreduce.job.tags=own; SET dfs.acme=first; SET acme=first");
    String query =
        "SELECT TRANSFORM (k) USING 'sh -c \"cat >/dev/null && echo x$dfs_acme$acme\"' AS line FROM keys";
    assertEquals(List.of("xfirstfirst"), run(session, query).rows());
    assertEquals(List.of("x"), run(session, "RESET dfs.acme acme; " + query).rows());
  }

  @Test
  public void givesIdleContainersBackAndIsReplacedOnceItHasEnded() throws Exception {
    ApplicationId first = ApplicationId.fromString(run(session, COUNT).applications().get(0));
    while (TEZ.yarn
            .getApplicationReport(first)
            .getApplicationResourceUsageReport()
            .getNumUsedContainers()
        > 1) {
      Thread.sleep(100);
    }
    assertEquals(
        YarnApplicationState.RUNNING,
        TEZ.yarn.getApplicationReport(first).getYarnApplicationState());
    TEZ.yarn.killApplication(first);
    TezRule.Result again = run(session, COUNT);
    assertEquals(List.of("40000"), again.rows());
    assertNotEquals(first.toString(), again.jobs().get(0).applicationId());
  }
}
