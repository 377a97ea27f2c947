import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.math.BigDecimal;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Tests revenue.hql on a warehouse of its own. docs/jdbc.md shows how to run it. */
public class RevenueTest {
  private static final String SCRIPT = System.getProperty("script", "examples/jdbc/revenue.hql");

  @Rule public final TemporaryFolder warehouse = new TemporaryFolder();

  @Test
  public void refundsAndOtherDaysDoNotCount() throws SQLException {
    String url = "jdbc:skep:" + warehouse.getRoot() + "#day=2024-03-01";
    try (Connection connection = DriverManager.getConnection(url);
        Statement statement = connection.createStatement()) {
      statement.execute(
          """
          CREATE TABLE orders (day DATE, status STRING, amount DECIMAL(10, 2));
          INSERT INTO orders VALUES
            ('2024-03-01', 'paid', 10.50), ('2024-03-01', 'paid', 4.25),
            ('2024-03-01', 'refunded', 99), ('2024-03-02', 'paid', 7);
          """);

      statement.execute("source " + SCRIPT);

      ResultSet rows = statement.executeQuery("SELECT * FROM revenue");
      assertTrue(rows.next());
      assertEquals(new BigDecimal("14.75"), rows.getBigDecimal("total"));
      assertFalse(rows.next());
    }
  }
}
