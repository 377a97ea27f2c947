package dev.skep.session.backfill;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import org.junit.Test;

public class BackfillRangeTest {
  @Test
  public void timesKeepTheirFormUnlessAPatternIsGiven() {
    gives("2024-02-28..2024-03-01", "2024-02-28|2024-02-29|2024-03-01");
    gives("20231231..20240101", "20231231|20240101");
    gives("2024-01-31..2024-02-01:yyyyMMdd", "20240131|20240201");
    gives("31.01.2024..01.02.2024:dd.MM.yyyy", "31.01.2024|01.02.2024");
    gives("2024-01-31T23..2024-02-01T00", "2024-01-31T23|2024-02-01T00");
    gives("2024-03-31 01:00..2024-03-31 02:00:yyyy/MM/dd/HH", "2024/03/31/01|2024/03/31/02");
    gives("2024013123..2024020100", "2024013123|2024020100");
    gives("2023-12..2024-01", "2023-12|2024-01");
  }

  @Test
  public void integersAndLists() {
    gives("-1..1", "-1|0|1");
    gives("09..11", "09|10|11");
    gives("10000131..10000132", "10000131|10000132");
    gives("b, a,1..2,../x", "b|a|1|2|../x");
    gives("k=v", "k=v");
  }

  @Test
  public void mistakesAreNamed() {
    refuses("2024-02-28..2024-02-30", "'2024-02-30' is no valid date");
    refuses("20240101..20240132", "'20240132' is no valid date");
    refuses("20230229..20230305", "'20230229' is no valid date");
    refuses("2024-13-01..2024-13-02", "not both valid");
    refuses("2024-01-02..2024-01-01", "comes before");
    refuses("2024-01-01..2024-01-02:YYYYMMdd", "write the year as yyyy");
    refuses("2024-01-01..2024-01-02:yyyymmdd", "mm is the minute");
    refuses("2024-01-01..2024-01-02:yyyyMM", "202401 would run twice");
    refuses("1..999999999999", "more than 10000");
    refuses("a,,b", "empty");
    assertThrows(IllegalArgumentException.class, () -> BackfillRange.parse("1..2"));
  }

  private static void gives(String text, String values) {
    assertEquals(values, String.join("|", BackfillRange.parse("x=" + text).values()));
  }

  private static void refuses(String text, String reason) {
    String message =
        assertThrows(IllegalArgumentException.class, () -> BackfillRange.parse("x=" + text))
            .getMessage();
    assertTrue(message, message.contains(reason));
  }
}
