package dev.skep.qtests.benchmark;

import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import java.util.List;
import org.junit.Test;

public class MeasurementTest {
  @Test
  public void answersMayDifferOnlyInRounding() {
    assertTrue(Measurement.agree(List.of("A\t25.522006"), List.of("A\t25.522005853257337")));
    assertFalse(Measurement.agree(List.of("A\t56586554400.73"), List.of("A\t56586554400.74")));
    assertFalse(Measurement.agree(List.of("A\t1"), List.of("B\t1")));
    assertFalse(Measurement.agree(List.of("A", "1"), List.of("A\t1")));
  }
}
