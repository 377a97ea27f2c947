package dev.skep.hive.script;

import static org.junit.Assert.assertTrue;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Map;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Random scripts on the embedded catalog. {@code -Dskep.random.count} sets how many, {@code
 * -Dskep.random.seed} the first, and {@code -Dskep.soak.kills} how often each is killed.
 */
public class RandomScriptTest {
  private static final int FIRST_SEED = Integer.getInteger("skep.random.seed", 0);

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void failedAndResumedTheyLeaveTheSameTables() throws IOException {
    for (int i = 0; i < Integer.getInteger("skep.random.count", 2); i++) {
      trial(FIRST_SEED + i).failAndResume();
    }
  }

  @Test
  public void killedAndResumedTheyLeaveTheSameTables() throws IOException, InterruptedException {
    for (int i = 0; i < Integer.getInteger("skep.random.count", 1); i++) {
      trial(FIRST_SEED + i).killAndResume(Integer.getInteger("skep.soak.kills", 3));
    }
  }

  @Test
  public void inParallelTheyDoWhatASerialRunDoes() throws IOException {
    int overlaps = 0;
    for (int i = 0; i < Integer.getInteger("skep.random.count", 2); i++) {
      overlaps += trial(FIRST_SEED + i).compareWithParallelRun();
    }
    assertTrue("nothing ran ahead", overlaps > 0);
  }

  /** Every other one is broken off in a parallel run. */
  private ScriptTrial trial(int seed) throws IOException {
    Path own = folder.newFolder().toPath();
    return new ScriptTrial(
        own,
        Map.of(
            "hive.metastore.warehouse.dir",
            own.resolve("warehouse").toString(),
            "hive.exec.parallel",
            String.valueOf(seed % 2 == 0)),
        seed);
  }
}
