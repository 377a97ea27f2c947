package dev.skep.server.state;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.List;
import org.junit.Test;

public class ResultForecastTest {
  @Test
  public void queriesAndListingsHaveRows() {
    for (String sql :
        List.of(
            "/* insert */ -- create\n(SELECT 1)",
            "WITH t AS (SELECT 'insert into', `update` FROM s) SELECT * FROM t",
            "FROM t SELECT insert_time",
            "EXPLAIN INSERT INTO t VALUES (1)",
            "SET a=b; Show Tables;",
            "set hivevar:x",
            "${query}")) {
      assertTrue(sql, ResultForecast.hasRows(sql));
    }
  }

  @Test
  public void writesAndDefinitionsHaveNone() {
    for (String sql :
        List.of(
            "",
            "WITH t AS (SELECT 'it\\'s') INSERT INTO s SELECT * FROM t",
            "FROM t INSERT OVERWRITE TABLE s SELECT a",
            "CREATE TABLE t AS SELECT 1",
            "SET TIME ZONE 'UTC'",
            "SET a=b")) {
      assertFalse(sql, ResultForecast.hasRows(sql));
    }
  }
}
