package dev.skep.exec.function.document;

import dev.skep.exec.function.declare.Generation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The shape of json_tuple and parse_url_tuple: a document and names in, one row of strings out. */
final class Tuples {
  /** Parses a document once, to look up each of the names in it. */
  interface Reader {
    Function<String, @Nullable Text> read(Text document, List<String> names);
  }

  private Tuples() {}

  static Generation of(Signature call, Reader reader) {
    int width = call.expect(2, Integer.MAX_VALUE).count() - 1;
    List<Field> columns =
        IntStream.range(0, width).mapToObj(i -> new Field("c" + i, PrimitiveType.STRING)).toList();
    return new Generation(
        call.takesAll(PrimitiveType.STRING).returns(new StructType(columns)),
        site ->
            arguments -> {
              @Nullable Object[] row = new Object[width];
              if (arguments[0] instanceof Text document) {
                List<String> names =
                    Arrays.stream(arguments, 1, width + 1).map(String::valueOf).toList();
                Function<String, @Nullable Text> parts = reader.read(document, names);
                Arrays.setAll(
                    row, i -> arguments[i + 1] == null ? null : parts.apply(names.get(i)));
              }
              return Collections.singleton(row).iterator();
            });
  }
}
