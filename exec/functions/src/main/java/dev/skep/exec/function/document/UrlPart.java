package dev.skep.exec.function.document;

import dev.skep.exec.value.Text;
import java.net.MalformedURLException;
import java.net.URL;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The parts of a URL, by the names that parse_url knows. */
enum UrlPart {
  PROTOCOL(URL::getProtocol),
  USERINFO(URL::getUserInfo),
  HOST(URL::getHost),
  AUTHORITY(URL::getAuthority),
  PATH(URL::getPath),
  QUERY(URL::getQuery),
  FILE(URL::getFile),
  REF(URL::getRef);

  private static final UrlPart[] ALL = values();

  private final Text spelling = Text.of(name());
  private final Function<URL, @Nullable String> getter;

  UrlPart(Function<URL, @Nullable String> getter) {
    this.getter = getter;
  }

  static @Nullable UrlPart named(Text name) {
    for (UrlPart part : ALL) {
      if (part.spelling.equals(name)) {
        return part;
      }
    }
    return null;
  }

  /** Null if the text is no URL, or has no such part. */
  @Nullable Text of(Text url) {
    try {
      String part = getter.apply(new URL(url.toString()));
      return part == null ? null : Text.of(part);
    } catch (MalformedURLException e) {
      return null;
    }
  }
}
