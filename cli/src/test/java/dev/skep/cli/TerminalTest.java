package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.setting.Settings;
import dev.skep.session.Session;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import org.jline.reader.Candidate;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser.ParseContext;
import org.jline.reader.impl.DefaultParser;
import org.junit.Rule;
import org.junit.Test;

/** The parts of the interactive shell that need no terminal to be tried. */
public class TerminalTest {
  @Rule public final CommandRule skep = new CommandRule();

  @Test
  public void completionOffersWhatFitsThePlace() {
    skep.sql("CREATE DATABASE hr; CREATE TABLE hr.pay (wage INT); CREATE TABLE orders (id INT)");
    Settings settings =
        Settings.EMPTY.with("hive.metastore.warehouse.dir", skep.path("warehouse").toString());
    try (Session session = Session.open(settings)) {
      assertEquals(List.of("default", "hr", "orders"), completions(session, "SELECT * FROM "));
      assertEquals(List.of("hr.pay"), completions(session, "SELECT * FROM hr."));
      assertEquals(List.of("p.wage"), completions(session, "FROM hr.pay p SELECT p."));
      assertTrue(completions(session, "set hive").contains("hive.cli.print.header"));
      assertTrue(
          completions(session, "from orders select ")
              .containsAll(List.of("id", "upper", "distinct")));
    }
  }

  @Test(timeout = 60_000)
  public void theProgressBarTicksBetweenTasksAndLeavesNoTrace() throws InterruptedException {
    ByteArrayOutputStream screen = new ByteArrayOutputStream();
    ProgressBar bar = new ProgressBar(new PrintStream(screen, true, StandardCharsets.UTF_8), true);
    bar.restart();
    bar.show(2, true, 1, 3);
    while (screen
            .toString(StandardCharsets.UTF_8)
            .split("Job 2 reduce \\[={10} {20}] 1/3 tasks")
            .length
        < 3) {
      Thread.sleep(20);
    }
    bar.hide();
    bar.show(2, true, 2, 3);
    assertTrue(screen.toString(StandardCharsets.UTF_8).endsWith(" s\r\033[K"));
  }

  private static List<String> completions(Session session, String typed) {
    List<Candidate> candidates = new ArrayList<>();
    ParsedLine line = new DefaultParser().parse(typed, typed.length(), ParseContext.COMPLETE);
    new NameCompleter(session).complete(null, line, candidates);
    return candidates.stream().map(Candidate::value).toList();
  }
}
