package dev.skep.exec.function.time;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.value.Text;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import org.junit.Test;

/** The quick ways must give what java.time gives. */
public class DigitPatternTest {
  private static final String[] TOKENS = "yyyy,MM,dd,HH,mm,ss,-,:, ,'T',yy,M,SSS,'1'".split(",");
  private static final List<String> ZONES =
      List.of(
          "UTC", "America/Los_Angeles", "Australia/Lord_Howe", "Pacific/Apia", "Africa/Casablanca");

  private final Random random = new Random(1);

  @Test
  public void printsAndReadsAsTheFormatterDoes() {
    Settings utc = Settings.EMPTY.with(CoreSettings.TIME_ZONE.key(), "UTC");
    int read = 0;
    for (int i = 0; i < 20_000; i++) {
      StringBuilder pattern =
          new StringBuilder(List.of("", "yyyyMMdd", "dd/MM/yyyy ", "MMddyyyy").get(i % 4));
      random
          .ints(random.nextInt(5), 0, TOKENS.length)
          .forEach(token -> pattern.append(TOKENS[token]));
      if (DigitPattern.of(pattern.toString()) == null) {
        continue;
      }
      TimeFormat format = TimeFormat.of(pattern.toString(), utc);
      long seconds = random.nextLong(-62_000_000_000L, 253_000_000_000L);
      Text printed = format.digits().print(seconds).copy();
      assertEquals(
          pattern.toString(), format.print(Instant.ofEpochSecond(seconds)), printed.toString());
      if (printed.length() > 0 && random.nextBoolean()) {
        printed.bytes()[random.nextInt(printed.length())] =
            (byte) "0239-".charAt(random.nextInt(5));
      }
      long parsed = format.digits().parse(printed);
      if (parsed != DigitPattern.UNSURE) {
        assertEquals(
            printed + " as " + pattern,
            format.parse(printed.toString()),
            Instant.ofEpochSecond(parsed));
        read++;
      }
    }
    assertTrue("too few were read: " + read, read > 1_000);
    assertNull(DigitPattern.of("yyyy-MMM"));
  }

  @Test
  public void offsetsAreThoseOfTheZoneAroundEachChange() {
    for (String name : ZONES) {
      ZoneId zone = ZoneId.of(name);
      ZoneOffsets offsets = new ZoneOffsets(zone);
      long from = LocalDate.of(2011, 1, 1).toEpochDay() * 86_400;
      for (long seconds = from; seconds < from + 2 * 366 * 86_400; seconds += 1_799) {
        assertEquals(
            name,
            Instant.ofEpochSecond(seconds)
                .atZone(zone)
                .toLocalDateTime()
                .toEpochSecond(ZoneOffset.UTC),
            offsets.toLocal(seconds));
        assertEquals(
            name,
            LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC).atZone(zone).toEpochSecond(),
            offsets.toInstant(seconds));
      }
    }
  }
}
