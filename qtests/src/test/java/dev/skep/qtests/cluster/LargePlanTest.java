package dev.skep.qtests.cluster;

import static org.junit.Assert.assertTrue;
import static org.junit.Assume.assumeFalse;

import java.io.IOException;
import java.util.Map;
import org.junit.BeforeClass;
import org.junit.Rule;
import org.junit.Test;

/** Runs only with {@code -Dskep.plan.files=100,1000} or other sizes, and prints their figures. */
public class LargePlanTest {
  private static final String FILES = System.getProperty("skep.plan.files", "");

  @Rule
  public final TezRule tez =
      new TezRule(
          1,
          Map.of(
              "yarn.minicluster.yarn.nodemanager.resource.memory-mb",
              "1536",
              "tez.am.resource.memory.mb",
              "1024"));

  @BeforeClass
  public static void onlyWhenAsked() {
    assumeFalse(FILES.isEmpty());
  }

  @Test(timeout = 1_800_000)
  public void whatIsShippedGrowsNoFasterThanTheFiles() throws IOException {
    LargePlan smaller = null;
    for (String files : FILES.split(",")) {
      LargePlan plan = LargePlan.measure(tez, Integer.parseInt(files));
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
