package dev.skep.server;

import static dev.skep.server.TestServer.rows;
import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import java.util.Properties;
import java.util.Random;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.hive.jdbc.HiveDriver;
import org.apache.hive.service.rpc.thrift.TOperationHandle;

/** Many sessions of queries and inserts, whose every answer is checked, and clients that die. */
final class Soak {
  final AtomicLong statements = new AtomicLong();
  final AtomicLong killed = new AtomicLong();

  private final AtomicLong entries = new AtomicLong();
  private final int port;
  private final int facts;

  Soak(int port, int facts) {
    this.port = port;
    this.facts = facts;
  }

  /**
   * @param goOn whether a session takes a step, by the number that it has taken
   */
  void run(int sessions, IntPredicate goOn) throws Exception {
    ExecutorService threads = Executors.newFixedThreadPool(sessions);
    try (Connection connection = connect()) {
      rows(connection, "CREATE TABLE ledger (who int, step int)");
      rows(
          connection,
          "CREATE TABLE facts STORED AS PARQUET AS SELECT i, i %% 10 AS k, md5(string(i)) AS text FROM (%s) t"
              .formatted(Workloads.numbers(facts)));
      List<Future<?>> running = new ArrayList<>();
      for (int who = 0; who < sessions; who++) {
        int number = who;
        running.add(threads.submit(() -> work(number, goOn)));
      }
      for (Future<?> session : running) {
        session.get();
      }
      assertEquals(List.of(entries + ""), rows(connection, "SELECT count(*) FROM ledger"));
      // This would wait for a lock that a killed client had left.
      rows(connection, "DROP TABLE facts");
    } finally {
      threads.shutdownNow();
    }
  }

  private int work(int who, IntPredicate goOn) throws Exception {
    Random random = new Random(who);
    int written = 0;
    try (Connection connection = connect()) {
      rows(connection, "CREATE TABLE own%d (i int) STORED AS ORC".formatted(who));
      for (int step = 0; goOn.test(step); step++) {
        long n = 1L + random.nextInt(facts);
        String sum = n + "|" + n * (n - 1) / 2;
        switch ((who + step) % 8) {
          case 0 -> check(connection, sum, "SELECT count(*), sum(i) FROM facts WHERE i < " + n);
          case 1 ->
              check(
                  connection,
                  sum,
                  "SELECT count(*), sum(a.i) FROM facts a JOIN facts b ON a.text = b.text WHERE b.i < "
                      + n);
          case 2 -> {
            update(
                connection,
                n,
                "INSERT OVERWRITE TABLE own%d SELECT i FROM facts WHERE i < %d".formatted(who, n));
            check(connection, sum, "SELECT count(*), sum(i) FROM own" + who);
          }
          case 3 -> fetchInOrder(connection, n);
          case 4 -> {
            update(connection, 1, "INSERT INTO ledger VALUES (%d, %d)".formatted(who, step));
            entries.incrementAndGet();
            check(connection, ++written + "", "SELECT count(*) FROM ledger WHERE who = " + who);
          }
          case 5 -> {
            statements.incrementAndGet();
            assertEquals(
                IntStream.range(0, (int) Math.min(10, n))
                    .mapToObj(k -> k + "|" + (n - k + 9) / 10)
                    .toList(),
                rows(
                    connection,
                    "SELECT k, count(DISTINCT text) FROM facts WHERE i < %d GROUP BY k ORDER BY k"
                        .formatted(n)));
          }
          case 6 -> dieInMidFetch();
          default -> {
            try (Connection brief = connect()) {
              check(brief, (n - 1) % 10 + "", "SELECT k FROM facts WHERE i = " + (n - 1));
            }
          }
        }
      }
    }
    return written;
  }

  private void check(Connection connection, String expected, String sql) throws SQLException {
    statements.incrementAndGet();
    assertEquals(sql, List.of(expected), rows(connection, sql));
  }

  private void update(Connection connection, long expected, String sql) throws SQLException {
    statements.incrementAndGet();
    try (Statement statement = connection.createStatement()) {
      assertEquals(sql, expected, statement.executeUpdate(sql));
    }
  }

  private void fetchInOrder(Connection connection, long count) throws SQLException {
    statements.incrementAndGet();
    try (Statement statement = connection.createStatement();
        ResultSet results =
            statement.executeQuery(
                "SELECT i, text FROM facts WHERE i < " + count + " ORDER BY i DESC")) {
      long left = count;
      while (results.next()) {
        assertEquals(--left, results.getInt(1));
      }
      assertEquals(0, left);
    }
  }

  private void dieInMidFetch() throws Exception {
    try (ThriftClient doomed = new ThriftClient(port)) {
      TOperationHandle query = doomed.run("SELECT * FROM facts");
      assertTrue(doomed.fetch(query, 100).isHasMoreRows());
    }
    killed.incrementAndGet();
  }

  private Connection connect() throws SQLException {
    return new HiveDriver()
        .connect("jdbc:hive2://127.0.0.1:" + port + "/default;auth=noSasl", new Properties());
  }
}
