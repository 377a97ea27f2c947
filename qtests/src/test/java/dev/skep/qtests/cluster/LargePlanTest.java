package dev.skep.qtests.cluster;

import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.util.Map;
import org.junit.ClassRule;
import org.junit.Test;

/** {@code -Dskep.plan.files=10000,30000,100000} prints the figures for larger joins. */
public class LargePlanTest {
  @ClassRule
  public static final TezRule TEZ =
      new TezRule(
          1,
          Map.of(
              "yarn.minicluster.yarn.nodemanager.resource.memory-mb",
              "1536",
              "tez.am.resource.memory.mb",
              "1024"));

  @Test(timeout = 1_800_000)
  public void whatIsShippedGrowsNoFasterThanTheFiles() throws IOException {
    LargePlan smaller = null;
    for (String files : System.getProperty("skep.plan.files", "100,1000").split(",")) {
      LargePlan plan = LargePlan.measure(TEZ, Integer.parseInt(files));
      System.out.println(plan);
      assertTrue(plan.toString(), plan.taskBytes() < 64 << 10);
      for (String vertex : plan.vertices()) {
        assertTrue(vertex, Integer.parseInt(vertex.substring(vertex.indexOf('/') + 1)) <= 20_000);
      }
      if (smaller != null) {
        assertTrue(
            plan.toString(),
            1.0 * plan.graphBytes() / plan.files()
                <= 1.05 * smaller.graphBytes() / smaller.files());
      }
      smaller = plan;
    }
  }
}
