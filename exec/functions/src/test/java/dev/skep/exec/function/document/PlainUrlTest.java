package dev.skep.exec.function.document;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertTrue;

import dev.skep.exec.value.Text;
import java.util.Random;
import org.junit.Test;

public class PlainUrlTest {
  private static final String[] PIECES =
      "example.com a-b_c 1 : :80 :99999999999 / / /p /../ ? ?k=v & # @ [ % é . \t".split(" ");

  @Test
  public void agreesWithJavasUrl() {
    Random random = new Random(1);
    PlainUrl plain = new PlainUrl();
    int read = 0;
    for (int i = 0; i < 30_000; i++) {
      StringBuilder written = new StringBuilder(i % 2 == 0 ? "http://" : "https://");
      random
          .ints(random.nextInt(7), 0, PIECES.length)
          .forEach(piece -> written.append(PIECES[piece]));
      Text url = Text.of("#" + written + "?");
      url = url.slice(1, url.length() - 1);
      if (plain.read(url)) {
        read++;
        for (UrlPart part : UrlPart.values()) {
          assertEquals(part + " of " + url, part.of(url), plain.part(part));
        }
      }
    }
    assertTrue("too few were plain: " + read, read > 1_000);
  }
}
