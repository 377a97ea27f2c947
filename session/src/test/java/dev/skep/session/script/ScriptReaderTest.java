package dev.skep.session.script;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertFalse;
import static org.junit.Assert.assertThrows;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.error.Warning;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.PipedInputStream;
import java.io.PipedOutputStream;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.Test;

public class ScriptReaderTest {
  private static List<ScriptStatement> all(ScriptReader reader) {
    return Stream.generate(reader::next).takeWhile(Objects::nonNull).toList();
  }

  private static List<String> split(String script) {
    return all(ScriptReader.of("t", script)).stream()
        .map(statement -> statement.code().replaceAll("\\s+", " "))
        .toList();
  }

  @Test
  public void semicolonsInQuotesAndCommentsDoNotSplit() {
    assertEquals(
        List.of("select 'a;\\'', \"b;\", `c;\\`", "select 2", "select /*+ a;b */ 3"),
        split("select 'a;\\'', \"b;\", `c;\\`;;select 2 -- it's; so\n;select /*+ a;b */ 3"));
  }

  @Test
  public void commentsAloneAreNoStatement() {
    assertEquals(List.of("set a=1"), split("-- x;\n # y;\n/* z; **/ set a=1; -- the end"));
  }

  @Test
  public void aSemicolonInItsCommentEndsACommandWithAWarning() {
    String script = "set a=1 -- why;\r\nselect 1;set b=x--y; select 2;dfs -ls / -- all;\nselect 3";
    assertEquals(
        List.of("set a=1", "select 1", "set b=x", "select 2", "dfs -ls /", "select 3"),
        split(script));
    assertEquals(
        List.of("-- why;", "--y;", "-- all;"),
        all(ScriptReader.of("t", script)).stream()
            .flatMap(statement -> statement.warnings().stream())
            .map(Warning::example)
            .toList());
    assertEquals(
        List.of("set a=1, 2", "set b='--'", "delete from t where c"),
        split("set a=1, -- one\n2; -- x;\nset b='--';delete from t -- a;\nwhere c"));
  }

  @Test
  public void aHashIsACommentOnlyAtTheStartOfALine() {
    assertEquals(List.of("set a=#", "select ' #b'"), split("set a=#;select\n # x\n'\n#b'"));
  }

  @Test
  public void commandsKeepGlobsFlagsAndLoneQuotes() {
    assertEquals(
        List.of("dfs -rm /a/*", "set n=it's", "set s=';'", "set t=a\\;b", "!ls --all", "select 1"),
        split("dfs -rm /a/*;\nset n=it's;\r\nset s=';';set t=a\\;b;!ls --all;select 1"));
  }

  @Test
  public void everyWayOfSavingAFileGivesTheSameStatements() throws IOException {
    String clean = "-- é\nuse a;  select 'x\ny',\n  b;\n";
    List<ScriptStatement> expected = all(ScriptReader.of("t", clean));
    assertEquals("t:2:9", expected.get(1).position().toString());
    for (byte[] saved :
        List.of(
            clean.replace("\n", "\r\n").getBytes(StandardCharsets.UTF_8),
            clean.replace("\n", "\r").getBytes(StandardCharsets.UTF_8),
            ("\uFEFF" + clean).getBytes(StandardCharsets.UTF_8),
            ("\uFEFF" + clean).getBytes(StandardCharsets.UTF_16LE),
            clean.substring(0, clean.length() - 2).getBytes(StandardCharsets.UTF_8))) {
      assertEquals(expected, all(ScriptReader.of("t", new ByteArrayInputStream(saved))));
    }
  }

  @Test
  public void anOpenCommentIsAnErrorAndNotTheEndOfTheScript() {
    SkepException error = assertThrows(SkepException.class, () -> split("use a;\n /* x\nuse b;"));
    assertEquals("t:2:2", String.valueOf(error.position()));
  }

  @Test
  public void aStatementThatIsTooLongIsRefusedAndSkipped() {
    ScriptReader reader =
        ScriptReader.of("t", "select '" + "x".repeat(ScriptReader.MAX_LENGTH) + ";';use b");
    assertEquals(ErrorCode.LIMIT_EXCEEDED, assertThrows(SkepException.class, reader::next).code());
    assertEquals("use b", reader.next().code());
  }

  @Test(timeout = 10_000)
  public void aStatementIsReturnedAsSoonAsItsSemicolonArrives() throws IOException {
    try (PipedOutputStream writer = new PipedOutputStream()) {
      InputStream pipe = new PipedInputStream(writer);
      writer.write("select 1;".getBytes(StandardCharsets.UTF_8));
      assertEquals("select 1", ScriptReader.of("t", pipe).next().code());
    }
  }

  @Test
  public void knowsWhenTypingIsComplete() {
    assertTrue(ScriptReader.isComplete("select 1; -- done"));
    assertFalse(ScriptReader.isComplete("select 1; select ';"));
    assertFalse(ScriptReader.isComplete("/* select 1;"));
  }
}
