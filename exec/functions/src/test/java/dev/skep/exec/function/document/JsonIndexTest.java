package dev.skep.exec.function.document;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.value.Text;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.Test;

/** The scan of the bytes must give what the tree gives, for sound and for damaged documents. */
public class JsonIndexTest {
  private static final List<String> KEYS = List.of("a", "a", "b", "b", "é", "\\u0061", "");
  private static final List<String> SCALARS =
      List.of(
          "0",
          "-0",
          "12",
          "-7",
          "1.50",
          "1e3",
          "-2.5E-2",
          "123456789012345678901234567890",
          "true",
          "false",
          "null",
          "\"\"",
          "\"text of more than a word\"",
          "\"北京 😀\"",
          "\"q\\\"\\n\\u00e9\\q\"",
          "\"\t\"");
  private static final List<String> STEPS = List.of(".a", ".a", ".b", ".é", "[0]", "[1]", "[*]");
  private static final byte[] DAMAGE = {
    '"', '\\', ',', ':', '}', ']', '0', '-', '.', 'e', 'u', ' ', 0, (byte) 0x80, (byte) 0xed
  };

  private final Random random = new Random(1);

  @Test
  public void agreesWithTheTree() {
    JsonIndex index = new JsonIndex();
    int found = 0;
    for (int i = 0; i < 40_000; i++) {
      byte[] bytes = Text.of("[" + object(3) + "]").bytes();
      if (i % 2 == 0) {
        bytes[1 + random.nextInt(bytes.length - 2)] = DAMAGE[random.nextInt(DAMAGE.length)];
      }
      Text json = new Text(bytes, 1, bytes.length - (i % 50 == 0 ? 3 : 2));
      String steps =
          Stream.generate(() -> pick(STEPS)).limit(random.nextInt(4)).collect(Collectors.joining());
      JsonPath path = new JsonPath(Text.of("$" + steps));
      index.load(json);
      Text expected = Json.print(path.find(json));
      assertEquals(json + " at $" + steps, expected, path.find(json, index));
      found += index.isValid() && expected != null ? 1 : 0;
    }
    assertTrue("too few were answered from the index: " + found, found > 3_000);
  }

  @Test
  public void aBufferThatIsFilledAgainIsScannedAgain() {
    RecentDocuments documents = new RecentDocuments();
    JsonPath path = new JsonPath(Text.of("$.b"));
    Text json = Text.of("{\"a\":1}");
    assertEquals(null, path.find(json, documents.index(json)));
    json.bytes()[2] = 'b';
    assertEquals(Text.of("1"), path.find(json, documents.index(json)));
  }

  private String object(int depth) {
    return several(
        () -> "\"" + pick(KEYS) + "\"" + pick(List.of(":", " : ")) + value(depth), "{", "}");
  }

  private String value(int depth) {
    return switch (depth == 0 ? 0 : random.nextInt(4)) {
      case 2 -> object(depth - 1);
      case 3 -> several(() -> value(depth - 1), "[", "]");
      default -> pick(SCALARS);
    };
  }

  private String several(Supplier<String> part, String open, String close) {
    return Stream.generate(part)
        .limit(random.nextInt(4))
        .collect(Collectors.joining(pick(List.of(",", ",\n ")), open, close));
  }

  private String pick(List<String> choices) {
    return choices.get(random.nextInt(choices.size()));
  }
}
