package dev.skep.exec.function.document;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.Generation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shape of json_tuple and parse_url_tuple: a document and names in, one row of strings out. */
final class Tuples {
  /** Parses a document once, to look up each of the names in it. */
  interface Reader {
    void read(Text document);

    @Nullable Text part(Text name);
  }

  private Tuples() {}

  static Generation of(Signature call, Function<CallSite, Reader> readers) {
    int width = call.expect(2, Integer.MAX_VALUE).count() - 1;
    List<Field> columns =
        IntStream.range(0, width).mapToObj(i -> new Field("c" + i, PrimitiveType.STRING)).toList();
    return new Generation(
        call.takesAll(PrimitiveType.STRING).returns(new StructType(columns)),
        site -> {
          Reader reader = readers.apply(site);
          return arguments -> {
            @Nullable Object[] row = new Object[width];
            if (arguments[0] instanceof Text document) {
              reader.read(document);
              for (int i = 0; i < width; i++) {
                row[i] = arguments[i + 1] instanceof Text name ? reader.part(name) : null;
              }
            }
            return Collections.singleton(row).iterator();
          };
        });
  }
}
