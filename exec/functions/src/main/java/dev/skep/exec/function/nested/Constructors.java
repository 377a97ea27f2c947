package dev.skep.exec.function.nested;

import static dev.skep.exec.type.PrimitiveType.STRING;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.function.Intrinsic;
import dev.skep.exec.function.declare.Scalar;
import dev.skep.exec.function.declare.Signature;
import dev.skep.exec.function.declare.Typed;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.value.UnionValue;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Makes nested values. */
public final class Constructors {
  private Constructors() {}

  @Scalar(
      name = "array",
      doc = "An array of the arguments.",
      example = "array(1, 2.5) = [1,2.5]",
      canFail = false)
  @Typed("arrayType")
  public static List<?> array(@Nullable Object... elements) {
    return Arrays.asList(elements.clone());
  }

  @Scalar(
      name = "map",
      doc = "A map of alternating keys and values.",
      example = "map('a', 1, 'b', 2) = {\"a\":1,\"b\":2}",
      canFail = false)
  @Typed("mapType")
  public static Map<?, ?> map(@Nullable Object... parts) {
    Map<@Nullable Object, @Nullable Object> map = new LinkedHashMap<>();
    for (int i = 0; i < parts.length; i += 2) {
      map.put(parts[i], parts[i + 1]);
    }
    return map;
  }

  @Scalar(
      name = "struct",
      doc = "A struct with the fields col1, col2 and so on.",
      example = "struct(1, 'a') = {\"col1\":1,\"col2\":\"a\"}",
      canFail = false,
      intrinsic = Intrinsic.ROW)
  @Typed("structType")
  public static List<?> struct(@Nullable Object... fields) {
    return array(fields);
  }

  @Scalar(
      name = "named_struct",
      doc = "A struct of alternating names and values.",
      example = "named_struct('id', 1) = {\"id\":1}",
      canFail = false)
  @Typed("namedStructType")
  public static List<?> namedStruct(@Nullable Object... parts) {
    @Nullable Object[] fields = new Object[parts.length / 2];
    Arrays.setAll(fields, i -> parts[2 * i + 1]);
    return Arrays.asList(fields);
  }

  @Scalar(
      name = "create_union",
      doc = "A union of the further arguments' types that holds the a-th of them, from 0.",
      example = "create_union(1, 7, 'x') = {1:\"x\"}")
  @Typed("unionType")
  public static UnionValue union(int tag, @Nullable Object... alternatives) {
    if (tag < 0 || tag >= alternatives.length) {
      throw ErrorCode.INVALID_VALUE.raise("create_union has no alternative " + tag);
    }
    return new UnionValue(tag, alternatives[tag]);
  }

  static Signature arrayType(Signature call) {
    DataType element = call.count() == 0 ? STRING : call.commonType(0, 1);
    return call.takesAll(element).returns(new ArrayType(element));
  }

  static Signature mapType(Signature call) {
    DataType key = requirePairs(call).count() == 0 ? STRING : call.commonType(0, 2);
    DataType value = call.count() == 0 ? STRING : call.commonType(1, 2);
    return call.takesEach(0, 2, key).takesEach(1, 2, value).returns(new MapType(key, value));
  }

  static Signature structType(Signature call) {
    return call.returns(
        new StructType(
            IntStream.range(0, call.count())
                .mapToObj(i -> new Field("col" + (i + 1), call.type(i)))
                .toList()));
  }

  static Signature namedStructType(Signature call) {
    List<Field> fields = new ArrayList<>();
    for (int i = 0; i < requirePairs(call).count(); i += 2) {
      fields.add(new Field(call.constantString(i).toLowerCase(Locale.ROOT), call.type(i + 1)));
    }
    return call.returns(new StructType(fields));
  }

  static Signature unionType(Signature call) {
    return call.expect(2, Integer.MAX_VALUE)
        .returns(new UnionType(call.types().subList(1, call.count())));
  }

  private static Signature requirePairs(Signature call) {
    if (call.count() % 2 != 0) {
      throw call.refuse("they must come in pairs");
    }
    return call;
  }
}
