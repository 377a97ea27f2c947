package dev.skep.qtests;

import static org.junit.Assert.assertEquals;

import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Runs examples/migration as a user does. */
public class MigrationExampleTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void goesFromShadowRunToBackfill() throws Exception {
    Installation skep = new Installation(folder.getRoot().toPath());
    ProcessBuilder example = skep.command();
    example.environment().remove("HIVE");
    example.environment().put("SKEP", example.command().get(0));
    example.command(Path.of("../examples/migration/run").toAbsolutePath().toString());

    Installation.Run run = skep.run(example);
    assertEquals(run.toString(), 0, run.exitCode());
    assertEquals(
        List.of(
            "1\t2024-03-01",
            "1\t2024-03-01",
            "EQUAL: all of 2 compared",
            "2\t2024-03-02",
            "3\t2024-03-03"),
        run.rows().stream().filter(row -> row.matches("\\d\t.*|\\w+: .* compared")).toList());
  }
}
