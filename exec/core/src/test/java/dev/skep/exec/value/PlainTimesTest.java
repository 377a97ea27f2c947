package dev.skep.exec.value;

import static org.junit.Assert.assertEquals;

import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.Random;
import org.junit.Test;

public class PlainTimesTest {
  @Test
  public void readsDaysOfAllYears() {
    for (LocalDate day = LocalDate.of(0, 1, 1); day.getYear() < 10_000; day = day.plusDays(11)) {
      byte[] text = Text.of("x" + day + " 23:59:58").bytes();
      assertEquals(day.toEpochDay(), PlainTimes.days(text, 1, 10));
      assertEquals(day.toEpochDay() * 86_400, PlainTimes.seconds(text, 1, 10));
      assertEquals(day.toEpochDay() * 86_400 + 86_398, PlainTimes.seconds(text, 1, 19));
    }
  }

  @Test
  public void agreesWithTheFullParserOnDamagedText() {
    Random random = new Random(1);
    for (int trial = 0; trial < 100_000; trial++) {
      byte[] bytes = Text.of("2000-02-29 20:50:50.5").bytes();
      for (int changes = random.nextInt(4); changes > 0; changes--) {
        bytes[random.nextInt(bytes.length)] =
            (byte) (random.nextBoolean() ? '0' + random.nextInt(10) : random.nextInt());
      }
      Text text = new Text(bytes, 0, random.nextBoolean() ? 19 : random.nextInt(bytes.length + 1));
      long days = PlainTimes.days(bytes, 0, text.length());
      if (days != PlainTimes.OTHER) {
        assertEquals(LocalDate.ofEpochDay(days), TimeText.parseDate(text));
      }
      long seconds = PlainTimes.seconds(bytes, 0, text.length());
      if (seconds != PlainTimes.OTHER) {
        assertEquals(
            LocalDateTime.ofEpochSecond(seconds, 0, ZoneOffset.UTC), TimeText.parseTimestamp(text));
      }
    }
  }
}
