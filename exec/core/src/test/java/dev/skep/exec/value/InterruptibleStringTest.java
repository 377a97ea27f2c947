package dev.skep.exec.value;

import static org.junit.Assert.assertEquals;
import static org.junit.Assert.assertThrows;

import dev.skep.exec.error.SkepException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.Test;

public class InterruptibleStringTest {
  private static CharSequence input(String regex, String text) {
    return InterruptibleString.of(Text.of(text), InterruptibleString.safeLength(regex));
  }

  @Test(timeout = 60_000)
  public void anInterruptEndsEachKindOfEndlessSearch() {
    for (String regex :
        List.of(
            "(.*a){40}b", "a*".repeat(30) + "b", "(a|a)".repeat(60) + "b", "a?".repeat(70) + "b")) {
      Matcher matcher = Pattern.compile(regex).matcher(input(regex, "a".repeat(64)));
      Thread.currentThread().interrupt();
      assertThrows(regex, SkepException.class, matcher::find);
      Thread.interrupted();
    }
  }

  @Test
  public void anOrdinarySearchRunsOnThePlainString() {
    String url = "https://example.com/" + "page/".repeat(20);
    assertEquals(String.class, input("^https?://([^/]+)/([a-z]+)", url).getClass());
  }
}
