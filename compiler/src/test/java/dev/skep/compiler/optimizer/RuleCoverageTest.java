package dev.skep.compiler.optimizer;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.setting.Settings;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.ClassRule;
import org.junit.Test;

/** A rule comes with its tests and its line in the manual. */
public class RuleCoverageTest {
  @ClassRule public static final SampleWarehouse WAREHOUSE = new SampleWarehouse();

  @Test
  public void everyRuleIsShownToFireAndToDecline() throws IOException {
    StringBuilder tests = new StringBuilder();
    try (DirectoryStream<Path> files =
        Files.newDirectoryStream(
            Path.of("src/test/java/dev/skep/compiler/optimizer"), "*RulesTest.java")) {
      for (Path file : files) {
        tests.append(Files.readString(file));
      }
    }
    assertEquals("never fire", List.of(), missingFrom(tests.toString(), ".fires(", ".class)"));
    assertEquals("never decline", List.of(), missingFrom(tests.toString(), ".skips(", ".class)"));
  }

  @Test
  public void everyRuleIsInTheManual() throws IOException {
    assertEquals(List.of(), missingFrom(Files.readString(Path.of("../docs/optimizer.md")), "", ""));
  }

  private static List<String> missingFrom(String text, String before, String after) {
    return new Optimizer(WAREHOUSE.files(), Settings.EMPTY, new Warnings(false))
        .ruleNames().stream().filter(rule -> !text.contains(before + rule + after)).toList();
  }
}
