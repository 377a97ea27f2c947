package dev.skep.semantic.ddl.show;

import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.UnionType;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;

/** Names, strings and types as HiveQL that reads back the same. */
public final class SqlText {
  private SqlText() {}

  public static String name(String name) {
    return "`" + name.replace("`", "``") + "`";
  }

  static String names(List<String> names) {
    return names.stream().map(SqlText::name).collect(Collectors.joining(", ", "(", ")"));
  }

  public static String string(String text) {
    return "'" + PaddedRows.escape(text) + "'";
  }

  /** One property a line, and the closing bracket. */
  static String properties(Map<String, String> properties) {
    return new TreeMap<>(properties)
        .entrySet().stream()
            .map(each -> "  " + string(each.getKey()) + "=" + string(each.getValue()))
            .collect(Collectors.joining(", \n", "\n", ")"));
  }

  public static String type(DataType type) {
    if (type instanceof StructType struct) {
      return struct.fields().stream()
          .map(field -> name(field.name()) + ":" + type(field.type()))
          .collect(Collectors.joining(", ", "struct<", ">"));
    } else if (type instanceof ArrayType array) {
      return "array<" + type(array.element()) + ">";
    } else if (type instanceof MapType map) {
      return "map<" + type(map.key()) + "," + type(map.value()) + ">";
    } else if (type instanceof UnionType union) {
      return union.alternatives().stream()
          .map(SqlText::type)
          .collect(Collectors.joining(",", "uniontype<", ">"));
    }
    return type.toString();
  }
}
