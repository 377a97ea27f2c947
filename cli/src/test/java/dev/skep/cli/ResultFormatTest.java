package dev.skep.cli;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.cli.CommandRule.Result;
import java.util.List;
import java.util.stream.Stream;
import org.junit.Rule;
import org.junit.Test;

/** The layouts are those that Beeline 3.1.3 prints. */
public class ResultFormatTest {
  private static final String ROWS =
      "SELECT stack(2, 1, 'a|\"<', 1234.5D, 22, 'longer one', CAST(NULL AS DOUBLE)) AS (id, s, d)";

  @Rule public final CommandRule skep = new CommandRule();

  @Test
  public void separatedValues() {
    assertEquals("id|s|d\n1|a|\"<|1234.5\n22|longer one|NULL\n", print("--outputformat=dsv"));
    assertEquals(
        "1.0;a|\"<;1,234.5\n22.0;longer one;\n",
        print(
            "--outputFormat=dsv --delimiterForDSV=; --showheader=false --nullemptystring=true --numberFormat=#,##0.0"));
    assertEquals(
        "'id','s','d'\n'1','a|\"<','1234.5'\n'22','longer one','NULL'\n",
        print("--outputformat=csv --fastConnect=true --isolation=TRANSACTION_NONE"));
    String awkward = "SELECT 'a\\nb', CAST('hi' AS BINARY)";
    assertEquals(
        "a\\nb\t[104, 105]\n",
        skep.run("--escapeCRLF=true", "--convertBinaryArrayToString=false", "-e", awkward).out());
  }

  @Test
  public void verticalAndXml() {
    assertEquals(
        "id  1\ns   a|\"<\nd   1234.5\n\nid  22\ns   longer one\nd   NULL\n\n",
        print("--outputformat=vertical"));
    assertEquals(
        """
        <resultset>
          <result id="1" s="a|&quot;&lt;" d="1234.5"/>
          <result id="22" s="longer one" d="NULL"/>
        </resultset>
        """,
        print("--outputformat=xmlattr"));
    assertTrue(print("--outputformat=xmlelements").contains("  <result>\n    <id>22</id>\n"));
  }

  @Test
  public void tablesAreShaped() {
    assertEquals(
        """
        +-----+-------+-------+
        | id  |   s   |   d   |
        +-----+-------+-------+
        | 1   | a|"<  | 1234.5 |
        +-----+-------+-------+
        | id  |   s   |   d   |
        +-----+-------+-------+
        | 22  | longer one | NULL  |
        +-----+-------+-------+
        """,
        print("--outputformat=table --headerInterval=1 --maxColumnWidth=5"));
    assertEquals(
        """
        +-----+-------+-----+
        | id  |   s   |     |
        +-----+-------+-----+
        | 1   | a|"<  | 123 |
        | 22  | longer one  |
        +-----+-------+-----+
        """,
        print("--outputformat=table --incrementalBufferRows=1 --truncateTable=true --maxWidth=21"));
  }

  @Test
  public void aWrongValueIsRefusedByItsFlagsName() {
    for (String flag :
        List.of("--maxWidth=wide", "--numberFormat=#.#.#", "--delimiterForDSV=", "--color=red")) {
      Result result = skep.run(flag, "-e", ROWS);
      assertEquals(2, result.status());
      assertTrue(result.err(), result.err().startsWith(flag.replaceFirst("=.*", " takes")));
    }
  }

  private String print(String flags) {
    return skep.run(
            Stream.concat(Stream.of(flags.split(" ")), Stream.of("-e", ROWS))
                .toArray(String[]::new))
        .out();
  }
}
