package dev.skep.exec.function.document;

import dev.skep.exec.function.Cost;
import dev.skep.exec.function.declare.Generation;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TableGenerating;
import dev.skep.exec.value.Text;
import org.jspecify.annotations.Nullable;

/** Takes URLs apart. Nothing is looked up or decoded. */
public final class Urls {
  private static final Text QUERY = Text.of("QUERY");

  private Urls() {}

  @Scalar(
      name = "parse_url",
      doc =
          "Part b of a URL: PROTOCOL, USERINFO, HOST, AUTHORITY, PATH, QUERY, FILE or REF; with QUERY, c names one parameter.",
      example = "parse_url('http://example.com/p?k=v#top', 'QUERY', 'k') = v",
      cost = Cost.HIGH)
  public static @Nullable Text parse(UrlReader reader, Text url, Text part) {
    reader.read(url);
    return reader.part(part);
  }

  public static @Nullable Text parse(UrlReader reader, Text url, Text part, Text key) {
    reader.read(url);
    return part.equals(QUERY) ? reader.parameter(key) : null;
  }

  @TableGenerating(
      name = "parse_url_tuple",
      doc =
          "One row with the parts of a URL that the further arguments name, as for parse_url or as QUERY:key.",
      example = "parse_url_tuple('http://example.com/p?k=v', 'HOST', 'QUERY:k') = example.com, v")
  public static Generation tuple(Signature call) {
    return Tuples.of(call, UrlReader::new);
  }
}
