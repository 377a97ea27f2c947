package dev.skep.tables.iceberg.read;

import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.type.Field;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * The columns that one scan may read from any of its files.
 *
 * @param schema the table's columns, and then dropped ones that equality deletes still go by
 * @param mapping has the same columns, in the types that files hold
 * @param defaults by id, the boxed values of fields that older files lack
 */
record FileColumns(List<Field> schema, FieldIds mapping, Map<Integer, Object> defaults)
    implements Serializable {
  NumberedField stored(int column) {
    return mapping.columns().get(column);
  }

  /** The column that holds a field, and then its place in each struct; empty if there is none. */
  List<Integer> pathTo(int id) {
    return pathTo(id, mapping.columns());
  }

  private static List<Integer> pathTo(int id, List<NumberedField> fields) {
    for (int i = 0; i < fields.size(); i++) {
      List<Integer> below = pathTo(id, fields.get(i).children());
      if (fields.get(i).id() == id || !below.isEmpty()) {
        List<Integer> path = new ArrayList<>(List.of(i));
        path.addAll(below);
        return path;
      }
    }
    return List.of();
  }
}
