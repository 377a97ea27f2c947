package dev.skep.exec.hash;

import static org.junit.Assert.assertEquals;

import dev.skep.exec.value.Text;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import org.junit.Test;

public class StringPoolTest {
  @Test
  public void equalStringsAndOnlyThoseShareACode() {
    Random random = new Random(1);
    StringPool pool = new StringPool();
    Map<Text, Long> codes = new HashMap<>();
    for (int i = 0; i < 20_000; i++) {
      // Few letters, zero among them, so that strings repeat and differ only in length.
      byte[] buffer = new byte[3 + random.nextInt(14)];
      for (int at = 0; at < buffer.length; at++) {
        buffer[at] = (byte) (random.nextInt(2) * 0xff);
      }
      Text text = new Text(buffer, 2, buffer.length - 2 - random.nextInt(2));
      long code = pool.intern(text.bytes(), text.start(), text.length());
      assertEquals((long) codes.computeIfAbsent(text, unused -> code), code);
    }
    assertEquals(codes.size(), Set.copyOf(codes.values()).size());
    codes.forEach(
        (text, code) ->
            assertEquals(
                text, new Text(pool.data, StringPool.start(code), StringPool.length(code))));
  }
}
