package dev.skep.exec.format.time;

import static org.junit.Assert.assertEquals;

import java.time.LocalDate;
import java.util.Calendar;
import java.util.GregorianCalendar;
import java.util.TimeZone;
import org.junit.Test;

public class HybridCalendarTest {
  @Test
  public void agreesWithTheCalendarOfJavaUtil() {
    GregorianCalendar hybrid = new GregorianCalendar(TimeZone.getTimeZone("UTC"));
    hybrid.clear();
    for (LocalDate date = LocalDate.of(1, 1, 1); date.getYear() < 1600; date = date.plusDays(3)) {
      hybrid.set(date.getYear(), date.getMonthValue() - 1, date.getDayOfMonth());
      long day = Math.floorDiv(hybrid.getTimeInMillis(), 86_400_000);
      assertEquals(day, HybridCalendar.toHybrid(date.toEpochDay()));
      if (hybrid.get(Calendar.DAY_OF_MONTH) == date.getDayOfMonth()) {
        assertEquals(date.toEpochDay(), HybridCalendar.toProleptic(day));
      }
    }
  }

  @Test
  public void movesALeapDayThatOnlyTheJulianCalendarHas() {
    long leapDay = HybridCalendar.toHybrid(LocalDate.of(1500, 2, 28).toEpochDay()) + 1;
    assertEquals(LocalDate.of(1500, 3, 1).toEpochDay(), HybridCalendar.toProleptic(leapDay));
  }
}
