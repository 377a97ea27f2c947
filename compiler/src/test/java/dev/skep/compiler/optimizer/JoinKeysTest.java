package dev.skep.compiler.optimizer;

import static org.junit.Assert.assertEquals;

import dev.skep.semantic.plan.Join;
import dev.skep.semantic.plan.JoinKeys;
import org.junit.ClassRule;
import org.junit.Test;

public class JoinKeysTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  /** A full join keeps its sides and its whole condition. */
  private static String split(String condition) {
    Planned planned = WAREHOUSE.plan("SELECT * FROM t FULL JOIN shops ON " + condition);
    JoinKeys keys = JoinKeys.of(planned.all(Join.class).get(0));
    return keys.equalities().toString().replaceAll("#\\d+", "") + " and " + keys.residual().size();
  }

  @Test
  public void turnsEachKeyTowardsItsSides() {
    assertEquals("[(a = id), (s <=> city)] and 0", split("id = a AND s <=> city"));
  }

  @Test
  public void anOperandMustUseOneSideAndOnlyThat() {
    assertEquals("[] and 3", split("a = b AND id = 3 AND a + id = b"));
  }

  @Test
  public void otherComparisonsAndVolatileOnesAreNoKeys() {
    assertEquals("[] and 2", split("a < id AND b + rand() = id"));
  }
}
