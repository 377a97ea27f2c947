package dev.skep.peers;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.StringJoiner;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;

/**
 * Runs each line of standard input on Spark or DuckDB, and prints the rows as Skep's shell does.
 * The arguments are the engine's name and a folder for its state. A failure ends the process.
 */
public final class PeerShell {
  private static final String SET = "SET ";

  private interface Engine {
    void run(String statement) throws SQLException;
  }

  private PeerShell() {}

  public static void main(String[] arguments) throws IOException, SQLException {
    if (arguments[0].equals("spark")) {
      try (SparkSession spark = startSpark(arguments[1])) {
        serve(statement -> print(spark, statement));
      }
    } else {
      try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:")) {
        serve(statement -> print(duckdb, statement));
      }
    }
  }

  private static void serve(Engine engine) throws IOException, SQLException {
    BufferedReader in =
        new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      String statement = line.substring(0, line.lastIndexOf(';'));
      if (statement.startsWith(SET)) {
        System.out.println(statement.substring(SET.length()) + " is undefined");
      } else {
        engine.run(statement);
      }
    }
  }

  /** Spark's default of 200 shuffle partitions would be unfair to it on one machine. */
  private static SparkSession startSpark(String home) {
    return SparkSession.builder()
        .master("local[*]")
        .config("spark.ui.enabled", false)
        .config("spark.log.level", "ERROR")
        .config("spark.driver.host", "127.0.0.1")
        .config("spark.sql.session.timeZone", "UTC")
        .config("spark.local.dir", home)
        .config("spark.sql.warehouse.dir", home + "/warehouse")
        .config("spark.sql.shuffle.partitions", 2L * Runtime.getRuntime().availableProcessors())
        .config("spark.sql.autoBroadcastJoinThreshold", "32m")
        .getOrCreate();
  }

  private static void print(SparkSession spark, String statement) {
    for (Row row : spark.sql(statement).collectAsList()) {
      StringJoiner line = new StringJoiner("\t");
      for (int i = 0; i < row.length(); i++) {
        line.add(row.isNullAt(i) ? "NULL" : row.get(i).toString());
      }
      System.out.println(line);
    }
  }

  private static void print(Connection duckdb, String statement) throws SQLException {
    try (Statement run = duckdb.createStatement();
        ResultSet rows = run.execute(statement) ? run.getResultSet() : null) {
      while (rows != null && rows.next()) {
        StringJoiner line = new StringJoiner("\t");
        for (int i = 1; i <= rows.getMetaData().getColumnCount(); i++) {
          line.add(rows.getObject(i) == null ? "NULL" : rows.getString(i));
        }
        System.out.println(line);
      }
    }
  }
}
