package dev.skep.exec.error;

import static org.junit.Assert.assertEquals;

import java.util.List;
import org.junit.Test;

public class PositionTest {
  private static final SourceText STATEMENT =
      new SourceText("daily.hql", "SELECT 1,\n\tamout FROM orders\r\nLIMIT 1", 40, 5);

  @Test
  public void theFirstLineStartsWhereTheStatementDoes() {
    assertEquals("daily.hql:40:12", STATEMENT.at(7, 1).toString());
  }

  @Test
  public void anErrorShowsItsLineWithCaretsAndASuggestion() {
    SkepException error =
        ErrorCode.UNKNOWN_COLUMN.at(
            STATEMENT.at(11, 5), "amout", Suggestions.didYouMean("amout", List.of("id", "amount")));
    assertEquals(
        """
        SemanticException [Error 10004]: daily.hql:41:2 unknown column 'amout'; did you mean 'amount'?
          \tamout FROM orders
          \t^^^^^""",
        error.describe());
    assertEquals(20, error.code().exitCode());
  }
}
