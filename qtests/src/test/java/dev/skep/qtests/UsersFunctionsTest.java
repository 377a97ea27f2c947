package dev.skep.qtests;

import static org.junit.Assert.assertEquals;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.BeforeClass;
import org.junit.ClassRule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/** Golden files that need a user's jar. {@code -Dregenerate} rewrites them. */
public class UsersFunctionsTest {
  @ClassRule public static final TemporaryFolder FOLDER = new TemporaryFolder();

  private static Path jar;

  @BeforeClass
  public static void buildJar() throws IOException {
    jar = UsersJar.buildIn(FOLDER.getRoot().toPath());
  }

  @Test
  public void hiveFunctionsGiveHivesRowsInEveryMode() throws IOException {
    for (Mode mode : Mode.values()) {
      assertGolden("hive_functions.q", mode);
    }
  }

  @Test
  public void staticMethodsWorkAndFailuresNameTheirCause() throws IOException {
    assertGolden("other_functions.q", Mode.DEFAULT);
  }

  @Test
  public void aSerDeAndAnInputFormatWork() throws IOException {
    assertGolden("formats.q", Mode.DEFAULT);
  }

  private static void assertGolden(String name, Mode mode) throws IOException {
    Path root = FOLDER.newFolder().toPath().toRealPath();
    Files.copy(jar, root.resolve(jar.getFileName()));
    String actual = Transcript.of(UsersJar.SOURCES.resolve(name), mode.settings(root), root);
    Path golden = UsersJar.SOURCES.resolve(name + ".out");
    if (mode == Mode.DEFAULT && System.getProperty("regenerate") != null) {
      Files.writeString(golden, actual);
    }
    assertEquals(mode.name(), Files.readString(golden), actual);
  }
}
