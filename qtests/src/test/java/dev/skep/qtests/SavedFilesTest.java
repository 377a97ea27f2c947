package dev.skep.qtests;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.format.codec.StreamCodec;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.Rule;
import org.junit.Test;
import org.junit.rules.TemporaryFolder;

/**
 * Files as people really save them give the clean file's rows, or a message that names the cause.
 */
public class SavedFilesTest {
  private static final String DELIMITED = "DELIMITED FIELDS TERMINATED BY ','";
  private static final String CSV = "SERDE 'org.apache.hadoop.hive.serde2.OpenCSVSerde'";
  private static final String JSON = "SERDE 'org.apache.hive.hcatalog.data.JsonSerDe'";
  private static final String LINES = "1,änn,2024-01-05\n2,bob,2024-01-06\n";
  private static final String OBJECTS =
      """
      {"id":1,"name":"änn","day":"2024-01-05"}
      {"id":2,"name":"bob","day":"2024-01-06"}
      """;
  private static final String ROWS = "1\tänn\t2024-01-05\n2\tbob\t2024-01-06\n";

  @Rule public final TemporaryFolder folder = new TemporaryFolder();

  @Test
  public void lineEndsAndAByteOrderMarkChangeNothing() throws IOException {
    for (String format : List.of(DELIMITED, CSV, JSON)) {
      String clean = format.equals(JSON) ? OBJECTS : LINES;
      for (String text :
          List.of(
              clean,
              clean.replace("\n", "\r\n"),
              clean.replace('\n', '\r'),
              clean.strip(),
              "\uFEFF" + clean)) {
        assertEquals(format + " of " + text, ROWS, read(format, text));
      }
    }
  }

  @Test
  public void jsonIgnoresBlankLinesAndTheCaseOfKeys() throws IOException {
    assertEquals(ROWS, read(JSON, OBJECTS.replace("\n", "\n\n").replace("name", "Name")));
  }

  @Test
  public void aQuotedLineBreakStaysInItsField() throws IOException {
    assertEquals(
        ROWS.replace("bob", "b\no,\"b"), read(CSV, LINES.replace("bob", "\"b\no,\"\"b\"")));
  }

  @Test
  public void whatBecomesNullIsWarnedOf() throws IOException {
    assertSays("WARNING: blank lines", read(DELIMITED, LINES + "\n"));
    assertSays("WARNING: blank lines", read(CSV, LINES + "\n"));
    assertSays("WARNING: fields missing", read(CSV, LINES.replace(',', ';')));
    assertSays(
        "WARNING: CSV fields whose quote does not close", read(CSV, LINES.replace("bob", "\"bob")));
    assertSays("WARNING: fields that did not parse", read(DELIMITED, "id,name,day\n" + LINES));
    assertSays(
        "WARNING: fields that did not parse",
        read(JSON, OBJECTS.replace("2024-01-05", "05/01/2024")));
    assertSays(
        "WARNING: lines are not UTF-8",
        read(DELIMITED, LINES.getBytes(StandardCharsets.ISO_8859_1)));
  }

  @Test
  public void aFileOfAnotherKindIsRefusedByName() throws IOException {
    assertSays(
        "saved: the table's format is text, but the file is UTF-16",
        read(CSV, LINES.getBytes(StandardCharsets.UTF_16)));
    byte[] plain = LINES.getBytes(StandardCharsets.UTF_8);
    assertSays(
        "saved: the table's format is text, but the file is gzip",
        read(DELIMITED, StreamCodec.GZIP.compress(plain, plain.length)));
    assertSays("saved, line 1: not one whole JSON object", read(JSON, OBJECTS.replace(",", ",\n")));
  }

  private static void assertSays(String expected, String output) {
    assertTrue(output, output.contains(expected));
  }

  private String read(String format, String text) throws IOException {
    return read(format, text.getBytes(StandardCharsets.UTF_8));
  }

  private String read(String format, byte[] contents) throws IOException {
    Path root = folder.newFolder().toPath();
    Files.write(Files.createDirectory(root.resolve("data")).resolve("saved"), contents);
    String script =
        "CREATE EXTERNAL TABLE t (id INT, name STRING, day DATE) ROW FORMAT "
            + format
            + " LOCATION '${tmp}/data'; SELECT * FROM t";
    return Transcript.of(
            Files.writeString(root.resolve("read.q"), script), Mode.DEFAULT.settings(root), root)
        .replaceAll("(?m)^> .*\n", "");
  }
}
