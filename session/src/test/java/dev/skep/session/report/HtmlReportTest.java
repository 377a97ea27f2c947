package dev.skep.session.report;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SourceText;
import dev.skep.exec.error.Warning;
import dev.skep.hooks.Analysis;
import dev.skep.session.Outcome;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

public class HtmlReportTest {
  @Rule public final TemporaryFolder folder = new TemporaryFolder();
  private final HtmlReport report = new HtmlReport("nightly.hql");

  @Test
  public void aLongRunOpensWithWhatNeedsALook() throws IOException {
    for (int line = 1; line <= 400; line++) {
      report
          .forValue("")
          .accept(outcome(line, line * 100L, line == 77 ? 99 : 1, line % 10 == 0, line == 400));
    }
    String page = page();
    assertEquals(
        List.of("Failed", "Warnings", "Slowest statements", "Timeline", "All statements"),
        all("<h2>(.*?)</h2>", page));
    assertEquals(
        List.of("40 times in 40 statements"), all("(\\d+ times in \\d+ statements)", page));
    assertEquals("77", all("<tr><td><a href=\"#s(\\d+)", page).get(0));
    assertEquals(1, all("(class=\"lane\")", page).size());
    assertFalse(page.contains(" open>") || page.contains("<i>"));
    assertTrue(all("id=\"(s\\d+)", page).containsAll(all("href=\"#(s\\d+)", page)));
  }

  @Test
  public void statementsThatOverlapGetLanesAndValuesGetRows() throws IOException {
    report.forValue("day=<i>").accept(outcome(1, 0, 10, false, false));
    report.forValue("day=<i>").accept(outcome(2, 5, 10, false, false));
    report.forValue("day=<i>").accept(outcome(3, 10, 10, false, false));
    report.forValue("day=2").accept(outcome(1, 0, 500, false, false).asSkipped("done before"));
    report.forValue("day=2").accept(outcome(2, 10, 10, false, false));
    String page = page();
    assertEquals(
        List.of(List.of("0.00", "50.00"), List.of("25.00"), List.of("50.00")),
        all("(?s)class=\"lane\">(.*?)</div>", page).stream()
            .map(lane -> all("left:([\\d.]+)", lane))
            .toList());
    assertTrue(page.contains("2 values") && page.contains("1 skipped"));
    assertFalse(page.contains("<i>"));
  }

  @Test
  public void tablesNeverShareACellAndFlowRightUnlessInACycle() {
    Random random = new Random(1);
    for (int round = 0; round < 100; round++) {
      boolean cyclic = round % 2 == 0;
      int size = 1 + random.nextInt(40);
      Map<String, Set<String>> sources = new LinkedHashMap<>();
      for (int node = 0; node < size; node++) {
        int bound = cyclic ? size : node;
        sources.put(
            "t" + node,
            random
                .ints(Math.min(bound, random.nextInt(3)), 0, Math.max(1, bound))
                .mapToObj(source -> "t" + source)
                .collect(Collectors.toSet()));
      }
      LayeredLayout layout = new LayeredLayout(sources);
      Set<LayeredLayout.Cell> taken = new HashSet<>();
      sources.forEach(
          (to, froms) -> {
            assertTrue(taken.add(layout.cellOf(to)));
            for (String from : froms) {
              assertTrue(cyclic || layout.cellOf(from).column() < layout.cellOf(to).column());
            }
          });
    }
  }

  private static Outcome outcome(
      int line, long start, long seconds, boolean warned, boolean failed) {
    return new Outcome(
        new SourceText("nightly.hql", "SELECT '<i>'", line, 1).at(0, 6),
        Instant.ofEpochSecond(start),
        Duration.ofSeconds(seconds),
        Analysis.UNKNOWN,
        0,
        0,
        null,
        List::of,
        warned ? List.of(new Warning("bad <i>", 1, "<i>")) : List.of(),
        failed ? ErrorCode.INVALID_VALUE.raise("<i>") : null,
        null);
  }

  private String page() throws IOException {
    Path file = folder.newFile().toPath();
    report.write(file);
    return Files.readString(file);
  }

  private static List<String> all(String pattern, String text) {
    return Pattern.compile(pattern).matcher(text).results().map(match -> match.group(1)).toList();
  }
}
