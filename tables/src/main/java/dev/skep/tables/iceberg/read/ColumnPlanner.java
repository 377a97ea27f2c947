package dev.skep.tables.iceberg.read;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.NumberedField;
import dev.skep.exec.format.NumberedField.Annotation;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.tables.iceberg.schema.IcebergTypes;
import dev.skep.tables.iceberg.schema.IcebergValues;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.mapping.MappedField;
import org.apache.iceberg.mapping.MappedFields;
import org.apache.iceberg.mapping.NameMapping;
import org.apache.iceberg.mapping.NameMappingParser;
import org.apache.iceberg.types.Type;
import org.apache.iceberg.types.Types.NestedField;
import org.jspecify.annotations.Nullable;

/** Makes the {@link FileColumns} of a schema. */
final class ColumnPlanner {
  private final List<Field> schema = new ArrayList<>();
  private final List<NumberedField> stored = new ArrayList<>();
  private final Map<Integer, Object> defaults = new HashMap<>();
  private final Map<Integer, List<String>> formerNames = new HashMap<>();

  private ColumnPlanner() {}

  /**
   * @param deleteKeys the fields that the scan's equality deletes compare
   */
  static FileColumns plan(Table table, Schema schema, Set<Integer> deleteKeys) {
    ColumnPlanner planner = new ColumnPlanner();
    schema.columns().forEach(column -> planner.add(column, lowerCase(column)));
    for (int id : deleteKeys) {
      if (schema.findField(id) == null) {
        planner.add(dropped(table, id), "Dropped " + id);
      }
    }
    String mapping = table.properties().get(TableProperties.DEFAULT_NAME_MAPPING);
    if (mapping != null) {
      planner.addNames(NameMappingParser.fromJson(mapping).asMappedFields());
    }
    return planner.result();
  }

  static FileColumns plan(Schema schema, NameMapping mapping) {
    ColumnPlanner planner = new ColumnPlanner();
    schema.columns().forEach(column -> planner.add(column, lowerCase(column)));
    planner.addNames(mapping.asMappedFields());
    return planner.result();
  }

  private FileColumns result() {
    return new FileColumns(schema, new FieldIds(stored, formerNames), defaults);
  }

  private void add(NestedField column, String name) {
    DataType type = IcebergTypes.toSkep(column.type());
    NumberedField field = describe(column, name);
    schema.add(new Field(name, type));
    // Stored in another type, it is asked for beside the table's columns, which are in lower case.
    stored.add(field.type().equals(type) ? field : describe(column, "Stored " + name));
  }

  private NumberedField describe(NestedField field, String name) {
    Type type = field.type();
    Object initial = IcebergValues.toSkep(type, field.initialDefault());
    if (initial != null) {
      defaults.put(field.fieldId(), initial);
    }
    List<NumberedField> children = new ArrayList<>();
    if (type.isNestedType()) {
      type.asNestedType().fields().forEach(part -> children.add(describe(part, lowerCase(part))));
    }
    DataType held =
        switch (type.typeId()) {
          case UUID -> PrimitiveType.BINARY;
          case TIME -> PrimitiveType.BIGINT;
          case STRUCT -> new StructType(children.stream().map(NumberedField::field).toList());
          case LIST -> new ArrayType(children.get(0).type());
          case MAP -> new MapType(children.get(0).type(), children.get(1).type());
          default -> IcebergTypes.toSkep(type);
        };
    Annotation annotation =
        switch (type.typeId()) {
          case UUID -> Annotation.UUID;
          case TIME -> Annotation.TIME;
          default -> Annotation.NONE;
        };
    // No file stores a field of the unknown type in a way that matters.
    int id = held == PrimitiveType.VOID ? Integer.MIN_VALUE : field.fieldId();
    return new NumberedField(id, name, held, false, annotation, 0, children);
  }

  private void addNames(@Nullable MappedFields fields) {
    for (MappedField field : fields == null ? List.<MappedField>of() : fields.fields()) {
      if (field.id() != null) {
        formerNames.put(field.id(), List.copyOf(field.names()));
      }
      addNames(field.nestedMapping());
    }
  }

  /** In the last type that it had. */
  private static NestedField dropped(Table table, int id) {
    return table.schemas().values().stream()
        .sorted(Comparator.comparing(Schema::schemaId).reversed())
        .map(schema -> schema.asStruct().field(id))
        .filter(Objects::nonNull)
        .findFirst()
        .orElseThrow(
            () ->
                ErrorCode.UNSUPPORTED.raise(
                    "an equality delete by a nested field that was dropped (id " + id + ")"));
  }

  private static String lowerCase(NestedField field) {
    return field.name().toLowerCase(Locale.ROOT);
  }
}
