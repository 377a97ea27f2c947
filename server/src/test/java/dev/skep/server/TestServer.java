package dev.skep.server;

import static org.junit.Assert.assertTrue;

import dev.skep.exec.memory.MemoryBudget;
import dev.skep.exec.setting.Settings;
import dev.skep.session.Engine;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.StringJoiner;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;
import org.apache.hive.jdbc.HiveDriver;

/** A server in this JVM, on a free port of the loopback address, with Hive's driver as client. */
public final class TestServer implements AutoCloseable {
  public final Engine engine = new Engine(2, MemoryBudget.ofHeap());
  public final List<String> notes = new CopyOnWriteArrayList<>();
  public final Server server;

  /**
   * @param folder gets the warehouse
   * @param settings each as key=value
   */
  public TestServer(Path folder, String... settings) {
    Map<String, String> values = new HashMap<>();
    values.put("hive.metastore.warehouse.dir", folder.resolve("warehouse").toString());
    values.put("hive.server2.thrift.port", "0");
    for (String setting : settings) {
      values.put(setting.split("=", 2)[0], setting.split("=", 2)[1]);
    }
    server = Server.start(engine, new Settings(values), notes::add);
  }

  /** One that asks for no password; {@link #connect()} connects to it. */
  public static TestServer open(Path folder, String... settings) {
    List<String> all = new ArrayList<>(List.of("hive.server2.authentication=NOSASL"));
    all.addAll(List.of(settings));
    return new TestServer(folder, all.toArray(String[]::new));
  }

  public Connection connect() throws SQLException {
    return connect("default;auth=noSasl", "ann", "");
  }

  /**
   * @param path what follows the URL's port and slash
   */
  public Connection connect(String path, String user, String password) throws SQLException {
    Properties properties = new Properties();
    properties.setProperty("user", user);
    properties.setProperty("password", password);
    return new HiveDriver()
        .connect("jdbc:hive2://127.0.0.1:" + server.port() + "/" + path, properties);
  }

  /** Runs a statement and gives its rows, if it has any. */
  public static List<String> rows(Connection connection, String sql) throws SQLException {
    try (Statement statement = connection.createStatement()) {
      return statement.execute(sql) ? rows(statement.getResultSet()) : List.of();
    }
  }

  /** Each row's values, with a bar between them. */
  public static List<String> rows(ResultSet results) throws SQLException {
    try (results) {
      List<String> rows = new ArrayList<>();
      while (results.next()) {
        StringJoiner row = new StringJoiner("|");
        for (int i = 1; i <= results.getMetaData().getColumnCount(); i++) {
          row.add(results.getString(i));
        }
        rows.add(row.toString());
      }
      return rows;
    }
  }

  /** Waits for something that other threads bring about. */
  public static void await(Callable<Boolean> condition) throws Exception {
    for (int tries = 0; !condition.call(); tries++) {
      assertTrue("it never happened", tries < 6000);
      Thread.sleep(10);
    }
  }

  @Override
  public void close() {
    try (engine) {
      server.close();
    }
  }
}
