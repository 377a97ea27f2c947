package dev.skep.qtests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.function.FunctionKind;
import dev.skep.exec.function.registry.FunctionRegistry;
import dev.skep.exec.setting.CoreSettings;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;
import org.junit.runners.Parameterized.Parameters;

/**
 * Runs every function's example, and the edge cases in hive-answers.txt, whose results Hive 4.0.1
 * gave in the zone US/Pacific; hash() of a timestamp is for a JVM in UTC. One mode folds them as
 * constants and the other generates code.
 */
@RunWith(Parameterized.class)
public class FunctionExamplesTest {
  private static final Path HIVE_ANSWERS = Path.of("src/test/resources/functions/hive-answers.txt");
  private static final String NUMBERS = "(SELECT explode(array(1, 2, 2, 5, NULL)) AS x) numbers";
  private static final int CALLS_PER_QUERY = 30;

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  private final Mode mode;

  public FunctionExamplesTest(Mode mode) {
    this.mode = mode;
  }

  @Parameters(name = "{0}")
  public static List<Mode> modes() {
    return List.of(Mode.DEFAULT, Mode.NO_OPTIONAL_RULES);
  }

  private record Example(String call, String result) {
    static Example of(String line) {
      int split = line.lastIndexOf(" = ");
      return new Example(line.substring(0, split), line.substring(split + 3));
    }

    boolean isQuery() {
      return call.contains(" GROUP BY ");
    }
  }

  @Test
  public void scalarFunctions() throws IOException {
    List<Example> examples = examples(FunctionKind.SCALAR);
    assertColumns(examples.stream().filter(example -> !example.isQuery()).toList(), "");
    assertRows(examples.stream().filter(Example::isQuery).toList(), "");
  }

  @Test
  public void aggregates() throws IOException {
    assertColumns(examples(FunctionKind.AGGREGATE), " FROM " + NUMBERS);
  }

  @Test
  public void windowFunctions() throws IOException {
    assertRows(examples(FunctionKind.WINDOW), " FROM " + NUMBERS + " WHERE x > 0");
  }

  @Test
  public void tableFunctions() throws IOException {
    assertRows(examples(FunctionKind.TABLE), "");
  }

  @Test
  public void edgeCasesAgreeWithHive() throws IOException {
    assertColumns(Files.readAllLines(HIVE_ANSWERS).stream().map(Example::of).toList(), "");
  }

  private static List<Example> examples(FunctionKind kind) {
    FunctionRegistry registry = FunctionRegistry.builtIn();
    return registry.names().stream()
        .flatMap(name -> registry.find(name).stream())
        .filter(function -> function.kind() == kind)
        .map(function -> Example.of(function.example()))
        .distinct()
        .toList();
  }

  /** Each example is one column of a one-row query. */
  private void assertColumns(List<Example> examples, String from) throws IOException {
    List<String> faults = new ArrayList<>();
    for (int start = 0; start < examples.size(); start += CALLS_PER_QUERY) {
      List<Example> batch =
          examples.subList(start, Math.min(examples.size(), start + CALLS_PER_QUERY));
      String calls = batch.stream().map(Example::call).collect(Collectors.joining(", "));
      String row = batch.stream().map(Example::result).collect(Collectors.joining("\t"));
      if (!run("SELECT " + calls + from).equals(List.of(row))) {
        List<String> alone = faults(batch, from);
        faults.addAll(alone.isEmpty() ? List.of("wrong only together: " + calls) : alone);
      }
    }
    assertTrue(String.join("\n", faults), faults.isEmpty());
  }

  private void assertRows(List<Example> examples, String from) throws IOException {
    assertEquals(List.of(), faults(examples, from));
  }

  /** Runs each example as a query of its own. The order of rows does not count. */
  private List<String> faults(List<Example> examples, String from) throws IOException {
    List<String> faults = new ArrayList<>();
    for (Example example : examples) {
      List<String> rows =
          run("SELECT " + example.call + from).stream()
              .map(row -> row.replace("\t", ", "))
              .sorted()
              .toList();
      if (!rows.equals(Stream.of(example.result.split("; ", -1)).sorted().toList())) {
        faults.add(example.call + " gave " + rows + ", not " + example.result);
      }
    }
    return faults;
  }

  private List<String> run(String query) throws IOException {
    Path root = folder.getRoot().toPath();
    Path script = Files.writeString(root.resolve("example.q"), query);
    Settings settings = mode.settings(root).with(CoreSettings.TIME_ZONE.key(), "US/Pacific");
    return Transcript.rowsOnly(Transcript.of(script, settings, root)).lines().skip(1).toList();
  }
}
