package dev.skep.exec.format.orc;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.columnar.BadFileException;
import dev.skep.exec.format.columnar.FieldNames;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import dev.skep.exec.type.VarcharType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.orc.OrcProto.Type;
import org.apache.orc.OrcProto.Type.Kind;
import org.jspecify.annotations.Nullable;

/**
 * ORC's types, which a footer lists in depth-first order. A type's place is its column's number.
 */
final class OrcTypes {
  private static final Map<Kind, PrimitiveType> PRIMITIVES =
      Map.ofEntries(
          Map.entry(Kind.BOOLEAN, PrimitiveType.BOOLEAN),
          Map.entry(Kind.BYTE, PrimitiveType.TINYINT),
          Map.entry(Kind.SHORT, PrimitiveType.SMALLINT),
          Map.entry(Kind.INT, PrimitiveType.INT),
          Map.entry(Kind.LONG, PrimitiveType.BIGINT),
          Map.entry(Kind.FLOAT, PrimitiveType.FLOAT),
          Map.entry(Kind.DOUBLE, PrimitiveType.DOUBLE),
          Map.entry(Kind.STRING, PrimitiveType.STRING),
          Map.entry(Kind.BINARY, PrimitiveType.BINARY),
          Map.entry(Kind.DATE, PrimitiveType.DATE),
          Map.entry(Kind.TIMESTAMP, PrimitiveType.TIMESTAMP),
          Map.entry(Kind.TIMESTAMP_INSTANT, PrimitiveType.TIMESTAMP_LOCAL_ZONE));

  /** What Hive takes a decimal of its version 0.11 to be, which had no precision. */
  private static final DecimalType UNBOUNDED_DECIMAL = new DecimalType(38, 18);

  private OrcTypes() {}

  /** Refuses a list that is no tree, or has a kind that Protocol Buffers would give as BOOLEAN. */
  static void check(List<Type> types) {
    boolean[] claimed = new boolean[types.size()];
    for (int column = 0; column < types.size(); column++) {
      if (types.get(column).getUnknownFields().hasField(Type.KIND_FIELD_NUMBER)) {
        throw BadFileException.unknown("a type");
      }
      for (int child : types.get(column).getSubtypesList()) {
        if (child <= column || child >= claimed.length || claimed[child]) {
          throw BadFileException.corrupt("its types do not form a tree");
        }
        claimed[child] = true;
      }
    }
  }

  /** Null for a nested type. */
  static @Nullable DataType primitive(Type type) {
    int length = type.getMaximumLength();
    return switch (type.getKind()) {
      case DECIMAL ->
          type.getPrecision() == 0
              ? UNBOUNDED_DECIMAL
              : new DecimalType(type.getPrecision(), type.getScale());
      case CHAR -> new CharType(Math.max(1, Math.min(length, CharType.MAX_LENGTH)));
      case VARCHAR ->
          length < 1 || length > VarcharType.MAX_LENGTH
              ? PrimitiveType.STRING
              : new VarcharType(length);
      case GEOMETRY, GEOGRAPHY -> PrimitiveType.BINARY;
      default -> PRIMITIVES.get(type.getKind());
    };
  }

  /** The types directly below a nested one. */
  static List<DataType> children(DataType type) {
    if (type instanceof StructType struct) {
      return struct.fields().stream().map(Field::type).toList();
    } else if (type instanceof ArrayType array) {
      return List.of(array.element());
    } else if (type instanceof MapType map) {
      return List.of(map.key(), map.value());
    }
    return type instanceof UnionType union ? union.alternatives() : List.of();
  }

  /** A footer's list of a type and all below it. */
  static List<Type> flatten(DataType root) {
    List<Type> types = new ArrayList<>();
    flatten(root, types);
    return types;
  }

  private static void flatten(DataType type, List<Type> types) {
    int column = types.size();
    Type.Builder builder = Type.newBuilder().setKind(kind(type));
    types.add(builder.build());
    if (type instanceof StructType struct) {
      struct.fields().forEach(field -> builder.addFieldNames(field.name()));
    } else if (type instanceof DecimalType decimal) {
      builder.setPrecision(decimal.precision()).setScale(decimal.scale());
    } else if (type instanceof CharType fixed) {
      builder.setMaximumLength(fixed.length());
    } else if (type instanceof VarcharType varying) {
      builder.setMaximumLength(varying.length());
    }
    for (DataType child : children(type)) {
      builder.addSubtypes(types.size());
      flatten(child, types);
    }
    types.set(column, builder.build());
  }

  static DataType unflatten(Type type, List<Type> types) {
    List<DataType> children =
        type.getSubtypesList().stream().map(child -> unflatten(types.get(child), types)).toList();
    return switch (type.getKind()) {
      case LIST -> new ArrayType(children.get(0));
      case MAP -> new MapType(children.get(0), children.get(1));
      case UNION -> new UnionType(children);
      case STRUCT ->
          new StructType(
              IntStream.range(0, children.size())
                  .mapToObj(i -> new Field(type.getFieldNames(i), children.get(i)))
                  .toList());
      default -> Objects.requireNonNull(primitive(type));
    };
  }

  static Kind kind(DataType type) {
    if (type instanceof StructType) {
      return Kind.STRUCT;
    } else if (type instanceof ArrayType) {
      return Kind.LIST;
    } else if (type instanceof MapType) {
      return Kind.MAP;
    } else if (type instanceof UnionType) {
      return Kind.UNION;
    } else if (type instanceof DecimalType) {
      return Kind.DECIMAL;
    } else if (type instanceof CharType) {
      return Kind.CHAR;
    } else if (type instanceof VarcharType) {
      return Kind.VARCHAR;
    }
    for (Map.Entry<Kind, PrimitiveType> primitive : PRIMITIVES.entrySet()) {
      if (primitive.getValue() == type) {
        return primitive.getKey();
      }
    }
    throw ErrorCode.UNSUPPORTED.raise("the type " + type + " in an ORC file");
  }

  /** The column of each declared field of a struct, or -1 where the file has none. */
  static int[] match(Type struct, List<Field> declared, boolean byPosition) {
    FieldNames names = new FieldNames(struct.getFieldNamesList());
    int[] columns = new int[declared.size()];
    for (int i = 0; i < columns.length; i++) {
      int child = byPosition ? i : names.indexOf(declared.get(i).name());
      columns[i] = child >= 0 && child < struct.getSubtypesCount() ? struct.getSubtypes(child) : -1;
    }
    return columns;
  }
}
