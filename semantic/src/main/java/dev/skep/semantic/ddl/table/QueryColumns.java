package dev.skep.semantic.ddl.table;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.semantic.ast.AstNode;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.semantic.plan.Sink;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** The columns that a query gives to a new table or view. */
final class QueryColumns {
  private QueryColumns() {}

  /** An alias such as _c1 gives way if another column was given that name for want of one. */
  static List<String> names(Sink sink) {
    List<String> names = new ArrayList<>(sink.target().columnNames());
    names.replaceAll(name -> name.toLowerCase(Locale.ROOT));
    for (int i = 0; i < names.size(); i++) {
      if (names.get(i).matches("_c\\d+") && Collections.frequency(names, names.get(i)) > 1) {
        names.set(i, "_c" + i);
      }
    }
    return names;
  }

  /** For a table, which can store no column of the type of a bare NULL. */
  static List<TableColumn> of(Sink sink, AstNode query) {
    List<String> names = names(sink);
    List<TableColumn> columns = new ArrayList<>();
    for (int i = 0; i < names.size(); i++) {
      DataType type = sink.columns().get(i).type();
      if (holdsVoid(type)) {
        throw ErrorCode.INVALID_TYPE.at(
            query.position(),
            "the column " + names.get(i) + " would be " + type + "; CAST its NULL to a type");
      }
      columns.add(new TableColumn(names.get(i), type, null));
    }
    return columns;
  }

  private static boolean holdsVoid(DataType type) {
    if (type instanceof ArrayType array) {
      return holdsVoid(array.element());
    } else if (type instanceof MapType map) {
      return holdsVoid(map.key()) || holdsVoid(map.value());
    } else if (type instanceof StructType struct) {
      return struct.fields().stream().anyMatch(field -> holdsVoid(field.type()));
    }
    return type == PrimitiveType.VOID;
  }
}
