package dev.skep.qtests.cluster;

import static dev.skep.qtests.cluster.TezRule.run;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.session.Session;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/** Stops nodes of a cluster of three while a query runs on Tez. */
public class NodeLossTest {
  private static final int NODES = 3;
  private static final List<String> SUMS = List.of("0 24995000", "1 25000000");

  @Rule
  public final TezRule tez =
      new TezRule(
          NODES,
          Map.of(
              "yarn.minicluster.yarn.nodemanager.resource.memory-mb",
              "1024",
              "yarn.scheduler.capacity.maximum-am-resource-percent",
              "1",
              // A stopped node of the mini cluster says nothing, like one that has lost its power.
              "yarn.nm.liveness-monitor.expiry-interval-ms",
              "9000",
              "dfs.replication",
              "2",
              "tez.am.client.heartbeat.timeout.secs",
              "10",
              "tez.runtime.shuffle.connect.timeout",
              "1000",
              "ipc.client.connect.max.retries",
              "1",
              "yarn.client.nodemanager-connect.max-wait-ms",
              "1000",
              "yarn.client.nodemanager-connect.retry-interval-ms",
              "500"));

  @Test(timeout = 600_000)
  public void aQuerySurvivesTheLossOfItsMapOutputAndThenOfItsApplicationMaster() throws Exception {
    try (Session session = tez.openSession()) {
      run(
          session,
          """
          SET hive.exec.mode.local.auto=true;
          CREATE TABLE numbers PARTITIONED BY (part) AS
          SELECT pos AS n, pos % 4 AS part FROM (SELECT posexplode(split(space(9999), ' '))) s;
          SET hive.exec.mode.local.auto=false; SET skep.single.task.bytes=0; SET mapreduce.job.reduces=2;
          SET mapreduce.input.fileinputformat.split.maxsize=45k""");

      Path gate = tez.newFolder().toPath();
      CompletableFuture<TezRule.Result> query = start(session, gate, 4);
      int master = masterNode();
      int worker =
          IntStream.range(0, NODES)
              .filter(
                  node ->
                      node != master
                          && IntStream.range(1, 4).anyMatch(task -> ranOn(gate, task, node)))
              .findFirst()
              .orElseThrow();
      // The job's progress is not to be seen from here, but the three tasks have only to end.
      Thread.sleep(2000);
      tez.cluster.stopNodeManager(worker);
      tez.cluster.stopDataNode(worker);
      Files.createFile(gate.resolve("open"));
      assertEquals(SUMS, query.get().rows());
      assertEquals(1, query.get().applications().size());
      assertTrue(attempts(gate) > 4);

      Path second = tez.newFolder().toPath();
      query = start(session, second, 1);
      tez.cluster.stopNodeManager(master);
      Files.createFile(second.resolve("open"));
      assertEquals(SUMS, query.get().rows());
      assertEquals(2, query.get().applications().size());
    }
  }

  /** Returns once so many map tasks run at once. The first then waits for the gate to open. */
  private CompletableFuture<TezRule.Result> start(Session session, Path gate, int tasks)
      throws Exception {
    Path script =
        Files.writeString(
            tez.newFile().toPath(),
            """
            cd %s
            touch "$mapreduce_task_partition-$NM_PORT-$$"
            until [ $(ls | wc -l) -ge %d ]; do sleep 0.1; done
            until [ $mapreduce_task_partition != 0 ] || [ -e open ]; do sleep 0.1; done
            exec cat
            """
                .formatted(gate, tasks));
    CompletableFuture<TezRule.Result> query =
        CompletableFuture.supplyAsync(
            () ->
                run(
                    session,
                    "SELECT n % 2 AS odd, sum(n) FROM (SELECT TRANSFORM (n) USING 'bash "
                        + script
                        + "' AS (n INT) FROM numbers) s GROUP BY n % 2 ORDER BY odd"));
    while (attempts(gate) < tasks) {
      if (query.isDone()) {
        throw new AssertionError(query.get());
      }
      Thread.sleep(50);
    }
    return query;
  }

  private int masterNode() throws Exception {
    var attempt =
        tez.yarn.getApplicationAttemptReport(
            tez.yarn.getApplications().get(0).getCurrentApplicationAttemptId());
    int port = tez.yarn.getContainerReport(attempt.getAMContainerId()).getAssignedNode().getPort();
    return IntStream.range(0, NODES)
        .filter(node -> tez.cluster.port(node) == port)
        .findFirst()
        .orElseThrow();
  }

  private boolean ranOn(Path gate, int task, int node) {
    return Stream.of(gate.toFile().list())
        .anyMatch(name -> name.startsWith(task + "-" + tez.cluster.port(node) + "-"));
  }

  private static long attempts(Path gate) {
    return Stream.of(gate.toFile().list()).filter(name -> name.contains("-")).count();
  }
}
