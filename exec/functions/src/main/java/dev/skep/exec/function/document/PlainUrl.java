package dev.skep.exec.function.document;

import dev.skep.exec.value.Characters;
import dev.skep.exec.value.NumberText;
import dev.skep.exec.value.Text;
import org.jspecify.annotations.Nullable;

/**
 * Cuts up the usual web address in its bytes, just as {@link java.net.URL} would: http or https, a
 * host's name, perhaps a port, and only ASCII.
 */
final class PlainUrl {
  private static final Text HTTP = Text.of("http://");
  private static final Text HTTPS = Text.of("https://");
  private static final int MOST_PORT_DIGITS = 9;
  private static final boolean[] IN_HOST = new boolean[256];

  static {
    for (int unit = 0; unit < 128; unit++) {
      IN_HOST[unit] = Character.isLetterOrDigit(unit) || ".-_".indexOf(unit) >= 0;
    }
  }

  private Text url = Text.EMPTY;
  private int hostStart;
  private int hostEnd;
  private int pathStart;

  /** False if it is not that plain; nothing may then be asked. */
  boolean read(Text text) {
    url = text;
    hostStart = text.startsWith(HTTPS) ? HTTPS.length() : text.startsWith(HTTP) ? HTTP.length() : 0;
    int length = text.length();
    if (hostStart == 0 || text.byteAt(length - 1) <= ' ' || !Characters.isAscii(text)) {
      return false;
    }
    int at = hostStart;
    while (at < length && IN_HOST[text.byteAt(at) & 0xff]) {
      at++;
    }
    hostEnd = at;
    if (at < length && text.byteAt(at) == ':') {
      do {
        at++;
      } while (at < length
          && at <= hostEnd + MOST_PORT_DIGITS
          && NumberText.isDigit(text.byteAt(at)));
    }
    pathStart = at;
    return hostEnd > hostStart && (at == length || "/?#".indexOf(text.byteAt(at)) >= 0);
  }

  @Nullable Text part(UrlPart part) {
    return switch (part) {
      case PROTOCOL -> url.slice(0, hostStart - "://".length());
      case USERINFO -> null;
      case HOST -> url.slice(hostStart, hostEnd);
      case AUTHORITY -> url.slice(hostStart, pathStart);
      case PATH -> url.slice(pathStart, find('?', fileEnd()));
      case FILE -> url.slice(pathStart, fileEnd());
      case QUERY -> after('?', fileEnd());
      case REF -> after('#', url.length());
    };
  }

  private int fileEnd() {
    return find('#', url.length());
  }

  private @Nullable Text after(char mark, int end) {
    int at = find(mark, end);
    return at == end ? null : url.slice(at + 1, end);
  }

  private int find(char mark, int end) {
    return url.indexOf((byte) mark, pathStart, end);
  }
}
