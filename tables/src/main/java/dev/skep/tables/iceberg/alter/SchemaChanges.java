package dev.skep.tables.iceberg.alter;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.semantic.catalog.TableColumn;
import dev.skep.tables.iceberg.schema.IcebergTypes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.apache.iceberg.UpdateSchema;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.TypeUtil;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Takes a schema to a list of columns. A field that keeps its name keeps its id and its values. */
record SchemaChanges(UpdateSchema update) {
  /**
   * @param renamed new names of columns, by their old ones
   */
  void apply(Types.StructType before, List<TableColumn> after, Map<String, String> renamed) {
    changeFields(null, before, after, renamed);
  }

  private void changeFields(
      @Nullable String parent,
      Types.StructType before,
      List<TableColumn> after,
      Map<String, String> renamed) {
    Map<String, NestedField> left = new LinkedHashMap<>();
    for (NestedField field : before.fields()) {
      String name = field.name().toLowerCase(Locale.ROOT);
      left.put(renamed.getOrDefault(name, name), field);
    }
    List<String> order = new ArrayList<>();
    List<String> added = new ArrayList<>();
    for (TableColumn column : after) {
      NestedField old = left.remove(column.name());
      String path = path(parent, old == null ? column.name() : old.name());
      order.add(path);
      if (old == null) {
        added.add(path);
        update.addColumn(
            parent, column.name(), IcebergTypes.toIceberg(column.type()), column.comment());
        continue;
      }
      changeType(path, old.type(), column.type());
      if (!old.name().equalsIgnoreCase(column.name())) {
        update.renameColumn(path, column.name());
      }
      if (column.comment() != null && !Objects.equals(old.doc(), column.comment())) {
        update.updateColumnDoc(path, column.comment());
      }
    }
    if (!left.isEmpty() && !added.isEmpty()) {
      // It may be meant as a new name, and would lose the values.
      throw ErrorCode.UNSUPPORTED.raise(
          "dropping %s and adding %s in one change of an Iceberg table"
              .formatted(path(parent, left.keySet().iterator().next()), added.get(0)));
    }
    left.values().forEach(field -> update.deleteColumn(path(parent, field.name())));
    List<String> unmoved = new ArrayList<>();
    before.fields().forEach(field -> unmoved.add(path(parent, field.name())));
    unmoved.retainAll(order);
    unmoved.addAll(added);
    if (!unmoved.equals(order)) {
      for (int i = order.size() - 1; i >= 0; i--) {
        update.moveFirst(order.get(i));
      }
    }
  }

  private void changeType(String path, Type before, DataType after) {
    if (IcebergTypes.toSkep(before).equals(after)) {
      return;
    }
    if (before.isStructType() && after instanceof StructType struct) {
      List<TableColumn> fields =
          struct.fields().stream()
              .map(field -> new TableColumn(field.name(), field.type(), null))
              .toList();
      changeFields(path, before.asStructType(), fields, Map.of());
    } else if (before.isListType() && after instanceof ArrayType array) {
      changeType(path + ".element", before.asListType().elementType(), array.element());
    } else if (before.isMapType() && after instanceof MapType map) {
      changeType(path + ".key", before.asMapType().keyType(), map.key());
      changeType(path + ".value", before.asMapType().valueType(), map.value());
    } else if (IcebergTypes.toIceberg(after) instanceof Type.PrimitiveType wider
        && TypeUtil.isPromotionAllowed(before, wider)) {
      update.updateColumn(path, wider);
    } else {
      throw ErrorCode.TYPE_MISMATCH.raise(
          ("%s cannot change from %s to %s; Iceberg only widens int to bigint, float to double and"
                  + " a decimal's precision")
              .formatted(path, IcebergTypes.toSkep(before), after));
    }
  }

  private static String path(@Nullable String parent, String name) {
    return parent == null ? name : parent + "." + name;
  }
}
