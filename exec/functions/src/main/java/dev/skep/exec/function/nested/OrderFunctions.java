package dev.skep.exec.function.nested;

import dev.skep.exec.function.CallSite;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.StructType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.Values;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Functions that depend on the order of values. */
public final class OrderFunctions {
  private OrderFunctions() {}

  @Scalar(
      name = "sort_array",
      doc = "The elements in ascending order, NULLs first.",
      example = "sort_array(array(2, NULL, 1)) = [null,1,2]")
  @Typed("sameType")
  public static List<?> sort(List<?> array) {
    List<?> sorted = new ArrayList<>(array);
    sorted.sort(Values::compare);
    return sorted;
  }

  /** The fields by which structs are sorted. */
  record SortFields(List<Integer> indexes, boolean descending) implements Serializable {
    int compare(@Nullable Object a, @Nullable Object b) {
      int order = 0;
      for (int i = 0; order == 0 && i < indexes.size(); i++) {
        order = Values.compare(field(a, indexes.get(i)), field(b, indexes.get(i)));
      }
      return descending ? -order : order;
    }

    private static @Nullable Object field(@Nullable Object struct, int index) {
      return struct instanceof List<?> fields ? fields.get(index) : null;
    }
  }

  @Scalar(
      name = "sort_array_by",
      doc = "Sorts structs by the named fields; the last argument may be 'ASC' or 'DESC'.",
      example =
          "sort_array_by(array(struct(1), struct(2)), 'col1', 'DESC') = [{\"col1\":2},{\"col1\":1}]")
  @Typed("sortedByType")
  public static List<?> sortBy(CallSite site, List<?> array, Text... unusedNames) {
    return array.stream().sorted(site.detail(SortFields.class)::compare).toList();
  }

  @Scalar(
      name = "array_min",
      doc = "The least element that is not NULL.",
      example = "array_min(array(2, NULL, 1)) = 1",
      canFail = false)
  @Typed("elementType")
  public static @Nullable Object min(List<?> array) {
    return array.stream().filter(Objects::nonNull).min(Values::compare).orElse(null);
  }

  @Scalar(
      name = "array_max",
      doc = "The greatest element that is not NULL.",
      example = "array_max(array(2, NULL, 1)) = 2",
      canFail = false)
  @Typed("elementType")
  public static @Nullable Object max(List<?> array) {
    return array.stream().filter(Objects::nonNull).max(Values::compare).orElse(null);
  }

  static Signature sameType(Signature call) {
    return ArrayFunctions.sameType(call);
  }

  static Signature elementType(Signature call) {
    return Access.elementType(call);
  }

  static Signature sortedByType(Signature call) {
    if (!(call.expect(2, Integer.MAX_VALUE).array(0).element() instanceof StructType struct)) {
      throw call.refuse(0, "an array of structs");
    }
    String last = call.constantString(call.count() - 1).strip().toUpperCase(Locale.ROOT);
    boolean directed = call.count() > 2 && (last.equals("ASC") || last.equals("DESC"));
    List<Integer> indexes =
        IntStream.range(1, call.count() - (directed ? 1 : 0))
            .mapToObj(i -> Access.fieldIndex(struct, call.constantString(i)))
            .toList();
    return sameType(call).with(new SortFields(indexes, directed && last.equals("DESC")));
  }
}
