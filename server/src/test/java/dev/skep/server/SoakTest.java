package dev.skep.server;

import static org.junit.Assert.assertEquals;

import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** One round of what {@code benchmark/server soak} does for ten minutes. */
public class SoakTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test(timeout = 300_000)
  public void sessionsThatShareTheEngineGetRightAnswersAndLeaveNoMemoryHeld() throws Exception {
    try (TestServer server =
        TestServer.open(folder.getRoot().toPath(), "hive.server2.async.exec.threads=4")) {
      Soak soak = new Soak(server.server.port(), 30_000);
      soak.run(8, step -> step < 4);
      assertEquals(4, soak.killed.get());
      TestServer.await(() -> server.engine.memory().reserved() == 0);
    }
  }
}
