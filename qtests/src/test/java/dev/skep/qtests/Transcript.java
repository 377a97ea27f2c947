package dev.skep.qtests;

import dev.skep.exec.error.SourceText;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.type.DataType;
import dev.skep.exec.value.ValueText;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.BatchSink;
import dev.skep.semantic.ast.AstKind;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.parser.Parser;
import dev.skep.session.Engine;
import dev.skep.session.Identity;
import dev.skep.session.Outcome;
import dev.skep.session.Output;
import dev.skep.session.ResultHeader;
import dev.skep.session.Session;
import dev.skep.session.SessionSettings;
import dev.skep.session.script.ScriptReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringJoiner;

/**
 * What a golden file holds: each statement after "> ", then its rows, warnings and error. The rows
 * of a query without ORDER BY are sorted.
 */
public final class Transcript implements Output {
  private static final Path DATA = Path.of("src/test/resources/data").toAbsolutePath();

  private final StringBuilder text = new StringBuilder();
  private final List<String> rows = new ArrayList<>();
  private String statement = "";

  private Transcript() {}

  /**
   * Runs a script to its end, with {@code ${tmp}} for a folder of its own and {@code ${data}} for
   * the shared test data.
   */
  public static String of(Path script, Settings settings, Path folder) throws IOException {
    return of(script, Engine.embedded(), settings, folder);
  }

  public static String of(Path script, Engine engine, Settings settings, Path folder)
      throws IOException {
    Transcript transcript = new Transcript();
    try (Session session = engine.openSession(Identity.ofProcess(settings), settings)) {
      session.set("hivevar:tmp", folder.toString());
      session.set("hivevar:data", DATA.toString());
      String name = script.getFileName().toString();
      session.run(ScriptReader.of(name, Files.readString(script)), transcript, true);
    }
    return transcript
        .text
        .toString()
        .replace(folder.toString(), "${tmp}")
        .replace(DATA.toString(), "${data}")
        .replaceAll("\\w{3} \\w{3} \\d\\d \\d\\d:\\d\\d:\\d\\d \\w+ \\d{4}", "(time)")
        .replaceAll("(transient_lastDdlTime|last_modified_time)(\\W+)\\d+", "$1$2(time)")
        .replaceAll("(?m)^(Owner:\\s+)\\S+ *", "$1(user)");
  }

  /** Without the plans and warnings, which may rightly differ from mode to mode. */
  public static String rowsOnly(String transcript) {
    return transcript.replaceAll("(?m)^(\\||WARNING: ).*\n", "");
  }

  @Override
  public void starting(String next) {
    statement = next;
  }

  @Override
  public BatchSink rows(ResultHeader header) {
    if (!header.verbatim() && header.settings().get(SessionSettings.PRINT_HEADER)) {
      statement += "\n-- " + String.join("\t", header.names());
    }
    return new BatchSink() {
      @Override
      public void accept(Batch batch) {
        for (int row = 0; row < batch.size(); row++) {
          StringJoiner line = new StringJoiner("\t");
          for (int column = 0; column < batch.width(); column++) {
            DataType type = header.columns().get(column).type();
            line.add(ValueText.print(batch.column(column).get(row), type, header.zone()));
          }
          rows.add(line.toString());
        }
      }

      @Override
      public void finish() {
        if (!header.verbatim() && isUnordered(header.settings())) {
          Collections.sort(rows);
        }
      }
    };
  }

  @Override
  public void finished(Outcome outcome) {
    statement.lines().forEach(line -> text.append(("> " + line).stripTrailing()).append('\n'));
    boolean isPlan = outcome.analysis() != null && outcome.analysis().operation().equals("EXPLAIN");
    if (outcome.failure() == null) {
      rows.forEach(row -> text.append(isPlan ? "| " : "").append(row).append('\n'));
    }
    if (outcome.rowsChanged() != null) {
      text.append("CHANGED: ").append(outcome.rowsChanged()).append('\n');
    }
    outcome.warnings().forEach(each -> text.append("WARNING: " + each.subject() + "\n"));
    if (outcome.failure() != null) {
      text.append("FAILED: ").append(outcome.failure().describe()).append('\n');
    }
    rows.clear();
    statement = "";
  }

  private boolean isUnordered(Settings settings) {
    AstNode tree = Parser.parse(SourceText.of("", statement), settings);
    return tree.is(AstKind.TOK_QUERY)
        && tree.all(AstKind.TOK_INSERT).stream().noneMatch(body -> body.has(AstKind.TOK_ORDERBY));
  }
}
