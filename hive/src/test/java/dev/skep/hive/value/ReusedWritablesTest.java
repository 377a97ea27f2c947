package dev.skep.hive.value;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertNull;
import static org.junit.Assert.assertSame;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.List;
import org.junit.Test;

public class ReusedWritablesTest {
  @Test
  public void aWritableThatIsFilledAgainEqualsANewOne() {
    check(PrimitiveType.STRING, Text.of("a longer text"), Text.of("[é]").slice(1, 3));
    check(PrimitiveType.BIGINT, 1L, Long.MIN_VALUE);
    check(PrimitiveType.INT, 1, -2);
    check(PrimitiveType.DOUBLE, 1.5, 1e300);
    check(PrimitiveType.BOOLEAN, true, false);
    check(PrimitiveType.DATE, LocalDate.of(2024, 2, 29), LocalDate.of(1500, 3, 1));
    check(
        new DecimalType(30, 2), new BigDecimal("12345678901234567890.25"), new BigDecimal("-0.50"));
  }

  private static void check(DataType type, Object first, Object second) {
    ReusedWritables writables = new ReusedWritables(List.of(type));
    Object writable = writables.fill(new Object[] {first})[0];
    Object result = HiveValues.fromHive(writable, Inspectors.writable(type), type);
    assertNull(writables.fill(new Object[1])[0]);
    assertSame(writable, writables.fill(new Object[] {second})[0]);
    assertEquals(HiveValues.toWritable(second, type), writable);
    assertEquals("a result must not change with its writable", first, result);
  }
}
