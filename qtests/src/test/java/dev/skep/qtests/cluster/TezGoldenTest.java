package dev.skep.qtests.cluster;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;

import dev.skep.exec.setting.Settings;
import dev.skep.qtests.Mode;
import dev.skep.qtests.Transcript;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/**
 * Runs golden files on Tez, with shuffles of several tasks. {@code -Dskep.tez.q=language/,acid/}
 * picks the files whose paths hold one of these words, in place of the sample.
 */
@RunWith(Parameterized.class)
public class TezGoldenTest {
  @ClassRule
  public static final TezRule TEZ =
      new TezRule(1, Map.of("yarn.minicluster.yarn.nodemanager.resource.memory-mb", "1024"));

  private static final Path QUERIES = Path.of("src/test/resources/queries");
  private static final String SAMPLE = "execution/hot_keys,execution/ordering,language/sets";

  private final Path script;

  public TezGoldenTest(String name) {
    script = QUERIES.resolve(name);
  }

  @Parameterized.Parameters(name = "{0}")
  public static List<String> files() throws IOException {
    List<String> words = List.of(System.getProperty("skep.tez.q", SAMPLE).split(","));
    try (Stream<Path> files = Files.walk(QUERIES)) {
      return files
          .map(file -> QUERIES.relativize(file).toString())
          .filter(name -> name.endsWith(".q") && words.stream().anyMatch(name::contains))
          .sorted()
          .toList();
    }
  }

  /** The files lie on the local disk, which the node shares. */
  @Test(timeout = 1_800_000)
  public void givesTheGoldenRows() throws Exception {
    Path root = TEZ.newFolder().toPath().toRealPath();
    Settings settings =
        TEZ.on(
            Mode.DEFAULT
                .settings(root)
                .with("fs.defaultFS", "file:///")
                .with("hive.exec.scratchdir", TEZ.getRoot() + "/scratch")
                .with("hive.exec.reducers.bytes.per.reducer", "200")
                .with("hive.exec.reducers.max", "2")
                .with("skep.single.task.bytes", "0"));
    assertEquals(
        Transcript.rowsOnly(Files.readString(Path.of(script + ".out"))),
        Transcript.rowsOnly(Transcript.of(script, TEZ.engine, settings, root)));
    assertFalse(TEZ.yarn.getApplications().isEmpty());
  }
}
