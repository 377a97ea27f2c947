package dev.skep.exec.function.table;

import static dev.skep.exec.type.PrimitiveType.BIGINT;

import dev.skep.exec.function.declare.Generation;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.TableGenerating;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Table functions that lay their arguments out as rows. */
public final class Stacking {
  private Stacking() {}

  @TableGenerating(
      name = "stack",
      doc = "Deals the further arguments into a rows, filling the last with NULLs.",
      example = "stack(2, 1, 'a', 2) = 1, a; 2, NULL")
  public static Generation stack(Signature call) {
    int rows = call.expect(2, Integer.MAX_VALUE).constantInt(0);
    if (rows < 1) {
      throw call.refuse(0, "at least 1");
    }
    int width = (call.count() - 2) / rows + 1;
    Signature typed = call;
    List<Field> columns = new ArrayList<>();
    for (int i = 0; i < width; i++) {
      columns.add(new Field("col" + i, call.commonType(i + 1, width)));
      typed = typed.takesEach(i + 1, width, columns.get(i).type());
    }
    return new Generation(
        typed.returns(new StructType(columns)),
        site ->
            arguments -> {
              @Nullable Object[] cells = Arrays.copyOfRange(arguments, 1, 1 + rows * width);
              return IntStream.range(0, rows)
                  .mapToObj(row -> Arrays.copyOfRange(cells, row * width, (row + 1) * width))
                  .iterator();
            });
  }

  @TableGenerating(
      name = "replicate_rows",
      doc = "Repeats the row of all its arguments a times.",
      example = "replicate_rows(2, 'a') = 2, a; 2, a")
  public static Generation replicate(Signature call) {
    Signature typed = call.expect(1, Integer.MAX_VALUE).takes(0, BIGINT);
    List<Field> columns =
        IntStream.range(0, call.count())
            .mapToObj(i -> new Field("col" + i, typed.type(i)))
            .toList();
    return new Generation(
        typed.returns(new StructType(columns)),
        site ->
            arguments ->
                Stream.<@Nullable Object[]>generate(() -> arguments)
                    .limit(arguments[0] instanceof Long times ? Math.max(0, times) : 0)
                    .iterator());
  }
}
