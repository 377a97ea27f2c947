package dev.skep.qtests;

import static org.junit.Assert.assertFalse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;

/**
 * Runs each queries/AREA/NAME.q in every {@link Mode} and compares it with NAME.q.out.
 *
 * <p>{@code -Dq=join,ddl/} picks the files whose paths hold one of these words, {@code
 * -Dmodes=DEFAULT,UNFUSED} picks modes, and {@code -Dregenerate} rewrites the golden files.
 */
@RunWith(Parameterized.class)
public class GoldenTest {
  private static final Path QUERIES = Path.of("src/test/resources/queries");
  private static final int CONTEXT_LINES = 6;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Path script;
  private final Mode mode;

  public GoldenTest(String name, Mode mode) {
    this.script = QUERIES.resolve(name);
    this.mode = mode;
  }

  @Parameters(name = "{0} {1}")
  public static List<Object[]> cases() throws IOException {
    try (Stream<Path> files = Files.walk(QUERIES)) {
      List<Object[]> cases =
          files
              .map(file -> QUERIES.relativize(file).toString())
              .filter(name -> name.endsWith(".q") && isPicked("q", name))
              .sorted()
              .flatMap(
                  name ->
                      Stream.of(Mode.values())
                          .filter(mode -> isPicked("modes", mode.name()))
                          .map(mode -> new Object[] {name, mode}))
              .toList();
      assertFalse("no golden file matches", cases.isEmpty());
      return cases;
    }
  }

  @Test
  public void givesTheGoldenOutput() throws IOException {
    Path root = folder.getRoot().toPath().toRealPath();
    String actual = Transcript.of(script, mode.settings(root), root);
    Path golden = Path.of(script + ".out");
    if (mode == Mode.DEFAULT && System.getProperty("regenerate") != null) {
      Files.writeString(golden, actual);
    }
    String expected = Files.readString(golden);
    if (mode == Mode.DEFAULT) {
      assertSameLines(expected, actual);
    } else {
      assertSameLines(Transcript.rowsOnly(expected), Transcript.rowsOnly(actual));
    }
    assertFalse("an internal error is never golden", actual.contains("internal error"));
  }

  private static boolean isPicked(String property, String name) {
    return Stream.of(System.getProperty(property, "").split(",")).anyMatch(name::contains);
  }

  private static void assertSameLines(String expected, String actual) {
    String[] wanted = expected.split("\n", -1);
    String[] got = actual.split("\n", -1);
    int first = Arrays.mismatch(wanted, got);
    if (first >= 0) {
      throw new AssertionError(
          "after\n%s\n--- expected\n%s\n--- but got\n%s"
              .formatted(
                  lines(wanted, first - CONTEXT_LINES, first),
                  lines(wanted, first, first + CONTEXT_LINES),
                  lines(got, first, first + CONTEXT_LINES)));
    }
  }

  private static String lines(String[] all, int from, int to) {
    return String.join("\n", Arrays.copyOfRange(all, Math.max(0, from), Math.min(all.length, to)));
  }
}
