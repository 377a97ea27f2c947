package dev.skep.exec.function.document;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.FunctionState;
import dev.skep.exec.value.Text;
import org.jspecify.annotations.Nullable;

/** Gives the parts of one URL after another. */
public final class UrlReader implements FunctionState, Tuples.Reader {
  private static final Text QUERY_KEY = Text.of("QUERY:");

  private final PlainUrl plain = new PlainUrl();
  private Text url = Text.EMPTY;
  private boolean isPlain;

  public UrlReader(CallSite unused) {}

  @Override
  public void read(Text document) {
    url = document;
    isPlain = plain.read(document);
  }

  @Override
  public @Nullable Text part(Text name) {
    UrlPart part = UrlPart.named(name);
    if (part != null) {
      return part(part);
    }
    return name.startsWith(QUERY_KEY)
        ? parameter(name.slice(QUERY_KEY.length(), name.length()))
        : null;
  }

  /** The first value of a key in the query. */
  @Nullable Text parameter(Text key) {
    Text query = part(UrlPart.QUERY);
    for (int from = 0, to; query != null && from < query.length(); from = to + 1) {
      to = query.indexOf((byte) '&', from, query.length());
      Text pair = query.slice(from, to);
      if (pair.length() > key.length()
          && pair.byteAt(key.length()) == '='
          && pair.startsWith(key)) {
        return pair.slice(key.length() + 1, pair.length());
      }
    }
    return null;
  }

  private @Nullable Text part(UrlPart part) {
    return isPlain ? plain.part(part) : part.of(url);
  }
}
