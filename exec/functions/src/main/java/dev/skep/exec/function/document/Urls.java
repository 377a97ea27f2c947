package dev.skep.exec.function.document;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Generation;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TableGenerating;
import dev.skep.exec.value.Text;
import java.net.MalformedURLException;
import java.net.URL;
import org.jspecify.annotations.Nullable;

/** Takes URLs apart. Nothing is looked up or decoded. */
public final class Urls {
  private static final String QUERY_KEY = "QUERY:";

  private Urls() {}

  @Scalar(
      name = "parse_url",
      doc =
          "Part b of a URL: PROTOCOL, USERINFO, HOST, AUTHORITY, PATH, QUERY, FILE or REF; with QUERY, c names one parameter.",
      example = "parse_url('http://example.com/p?k=v#top', 'QUERY', 'k') = v",
      cost = Cost.HIGH)
  public static @Nullable String parse(Text url, String part) {
    return part(read(url), part);
  }

  public static @Nullable String parse(Text url, String part, String key) {
    return part.equals("QUERY") ? parse(url, QUERY_KEY + key) : null;
  }

  @TableGenerating(
      name = "parse_url_tuple",
      doc =
          "One row with the parts of a URL that the further arguments name, as for parse_url or as QUERY:key.",
      example = "parse_url_tuple('http://example.com/p?k=v', 'HOST', 'QUERY:k') = example.com, v")
  public static Generation tuple(Signature call) {
    return Tuples.of(
        call,
        (text, names) -> {
          URL url = read(text);
          return name -> Json.print(part(url, name));
        });
  }

  private static @Nullable URL read(Text url) {
    try {
      return new URL(url.toString());
    } catch (MalformedURLException e) {
      return null;
    }
  }

  private static @Nullable String part(@Nullable URL url, String name) {
    if (url == null) {
      return null;
    }
    return switch (name) {
      case "PROTOCOL" -> url.getProtocol();
      case "USERINFO" -> url.getUserInfo();
      case "HOST" -> url.getHost();
      case "AUTHORITY" -> url.getAuthority();
      case "PATH" -> url.getPath();
      case "QUERY" -> url.getQuery();
      case "FILE" -> url.getFile();
      case "REF" -> url.getRef();
      default ->
          name.startsWith(QUERY_KEY) && url.getQuery() != null
              ? parameter(url.getQuery(), name.substring(QUERY_KEY.length()) + "=")
              : null;
    };
  }

  private static @Nullable String parameter(String query, String prefix) {
    for (String pair : query.split("&", -1)) {
      if (pair.startsWith(prefix)) {
        return pair.substring(prefix.length());
      }
    }
    return null;
  }
}
