package dev.skep.exec.format.avro;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.record.TableProperties;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.Volume;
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
import java.nio.charset.StandardCharsets;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.apache.avro.AvroRuntimeException;
import org.apache.avro.JsonProperties;
import org.apache.avro.NameValidator;
import org.apache.avro.Schema;
import org.jspecify.annotations.Nullable;

/** Avro's schemas as Hive's types, and the reverse. */
public final class AvroSchemas {
  private static final String LITERAL = "avro.schema.literal";
  private static final String URL = "avro.schema.url";
  private static final String LOGICAL_TYPE = "logicalType";
  private static final String MAX_LENGTH = "maxLength";

  private int records;

  private AvroSchemas() {}

  /**
   * The columns of the table's schema, or if it names none, of the one made from those declared.
   */
  public static List<Field> columns(
      StorageFormat storage, List<Field> declared, Settings settings) {
    Schema schema = ofTable(storage, settings);
    return columns(schema == null ? ofColumns(declared) : schema);
  }

  /** The docs of the fields of the table's schema, by column; null if it names no schema. */
  public static @Nullable Map<String, String> comments(StorageFormat storage, Settings settings) {
    Schema schema = ofTable(storage, settings);
    return schema == null
        ? null
        : schema.getFields().stream()
            .filter(field -> field.doc() != null)
            .collect(
                Collectors.toMap(
                    field -> field.name().toLowerCase(Locale.ROOT),
                    Schema.Field::doc,
                    (first, second) -> first));
  }

  /** A partition's format with its table's schema, by which Hive reads all partitions. */
  public static StorageFormat withSchemaOf(StorageFormat table, StorageFormat partition) {
    Map<String, String> properties = new HashMap<>(partition.properties());
    for (String key : List.of(LITERAL, URL)) {
      properties.put(key, table.properties().getOrDefault(key, "none"));
    }
    return partition.withProperties(properties);
  }

  /** The literal for a table that has only a URL. */
  public static Map<String, String> pinned(StorageFormat storage, Settings settings) {
    TableProperties properties = new TableProperties(storage);
    Schema schema =
        properties.text(LITERAL, "none").equals("none") ? ofTable(storage, settings) : null;
    return schema == null ? Map.of() : Map.of(LITERAL, schema.toString());
  }

  static List<Field> columns(Schema schema) {
    if (!(type(schema) instanceof StructType row)) {
      throw ErrorCode.UNSUPPORTED.raise("an Avro schema that is not a record");
    }
    return row.fields();
  }

  static @Nullable Schema ofTable(StorageFormat storage, Settings settings) {
    TableProperties properties = new TableProperties(storage);
    String key = properties.text(LITERAL, "none").equals("none") ? URL : LITERAL;
    String text = properties.text(key, "none");
    if (text.equals("none")) {
      return null;
    } else if (key.equals(URL)) {
      // Editors may start the file with a byte order mark.
      text =
          new String(Volume.of(text, settings).readAll(text), StandardCharsets.UTF_8)
              .replaceFirst("^\\x{feff}", "");
    }
    try {
      return new Schema.Parser(NameValidator.NO_VALIDATION).setValidateDefaults(false).parse(text);
    } catch (AvroRuntimeException | NullPointerException e) {
      throw ErrorCode.INVALID_TYPE
          .raise("the schema in " + key + ": " + e.getMessage())
          .causedBy(e);
    }
  }

  /** A schema in which every value may be NULL. */
  static Schema ofColumns(List<Field> columns) {
    return new AvroSchemas().record("baseRecord", columns);
  }

  /** The branches of a union other than null; any other schema is its own only branch. */
  static List<Schema> branches(Schema schema) {
    return schema.isUnion()
        ? schema.getTypes().stream().filter(branch -> branch.getType() != Schema.Type.NULL).toList()
        : List.of(schema);
  }

  static String logicalType(Schema schema) {
    return Objects.requireNonNullElse(schema.getProp(LOGICAL_TYPE), "").toLowerCase(Locale.ROOT);
  }

  static int number(Schema schema, String property) {
    Object value = schema.getObjectProp(property);
    return value != null && value.toString().matches("\\d{1,9}")
        ? Integer.parseInt(value.toString())
        : 0;
  }

  static DataType type(Schema schema) {
    return type(schema, new ArrayDeque<>());
  }

  private static DataType type(Schema schema, Deque<String> enclosing) {
    String logical = logicalType(schema);
    return switch (schema.getType()) {
      case NULL -> PrimitiveType.VOID;
      case BOOLEAN -> PrimitiveType.BOOLEAN;
      case INT -> logical.equals("date") ? PrimitiveType.DATE : PrimitiveType.INT;
      case LONG ->
          logical.equals("timestamp-millis") ? PrimitiveType.TIMESTAMP : PrimitiveType.BIGINT;
      case FLOAT -> PrimitiveType.FLOAT;
      case DOUBLE -> PrimitiveType.DOUBLE;
      case FIXED -> PrimitiveType.BINARY;
      case BYTES ->
          logical.equals("decimal")
              ? new DecimalType(number(schema, "precision"), number(schema, "scale"))
              : PrimitiveType.BINARY;
      case STRING, ENUM ->
          switch (logical) {
            case "char" -> new CharType(number(schema, MAX_LENGTH));
            case "varchar" -> new VarcharType(number(schema, MAX_LENGTH));
            default -> PrimitiveType.STRING;
          };
      case ARRAY -> new ArrayType(type(schema.getElementType(), enclosing));
      case MAP -> new MapType(PrimitiveType.STRING, type(schema.getValueType(), enclosing));
      case RECORD -> struct(schema, enclosing);
      case UNION -> {
        List<DataType> types =
            branches(schema).stream().map(branch -> type(branch, enclosing)).toList();
        yield types.size() > 1
            ? new UnionType(types)
            : types.isEmpty() ? PrimitiveType.VOID : types.get(0);
      }
    };
  }

  private static DataType struct(Schema record, Deque<String> enclosing) {
    if (enclosing.contains(record.getFullName())) {
      throw ErrorCode.UNSUPPORTED.raise("the recursive Avro record " + record.getFullName());
    }
    enclosing.push(record.getFullName());
    List<Field> fields = new ArrayList<>();
    for (Schema.Field field : record.getFields()) {
      fields.add(new Field(field.name().toLowerCase(Locale.ROOT), type(field.schema(), enclosing)));
    }
    enclosing.pop();
    return new StructType(fields);
  }

  private Schema record(String name, List<Field> columns) {
    try {
      List<Schema.Field> fields = new ArrayList<>();
      for (Field column : columns) {
        fields.add(
            new Schema.Field(
                column.name(), nullable(column.type()), null, JsonProperties.NULL_VALUE));
      }
      return Schema.createRecord(name, null, null, false, fields);
    } catch (AvroRuntimeException e) {
      throw ErrorCode.INVALID_TYPE
          .raise("the columns have no Avro schema: " + e.getMessage())
          .causedBy(e);
    }
  }

  private Schema nullable(DataType type) {
    List<Schema> branches = new ArrayList<>(List.of(Schema.create(Schema.Type.NULL)));
    if (type instanceof UnionType union) {
      union.alternatives().forEach(alternative -> branches.add(schema(alternative)));
    } else if (type != PrimitiveType.VOID) {
      branches.add(schema(type));
    }
    return Schema.createUnion(branches);
  }

  private Schema schema(DataType type) {
    if (type instanceof StructType struct) {
      return record("record_" + records++, struct.fields());
    } else if (type instanceof ArrayType array) {
      return Schema.createArray(nullable(array.element()));
    } else if (type instanceof MapType map && map.key() == PrimitiveType.STRING) {
      return Schema.createMap(nullable(map.value()));
    } else if (type instanceof DecimalType decimal) {
      return logical(
          Schema.Type.BYTES,
          "decimal",
          Map.of("precision", decimal.precision(), "scale", decimal.scale()));
    } else if (type instanceof CharType fixed) {
      return logical(Schema.Type.STRING, "char", Map.of(MAX_LENGTH, fixed.length()));
    } else if (type instanceof VarcharType varchar) {
      return logical(Schema.Type.STRING, "varchar", Map.of(MAX_LENGTH, varchar.length()));
    }
    return switch (type instanceof PrimitiveType primitive ? primitive : PrimitiveType.VOID) {
      case BOOLEAN -> Schema.create(Schema.Type.BOOLEAN);
      case TINYINT, SMALLINT, INT -> Schema.create(Schema.Type.INT);
      case BIGINT -> Schema.create(Schema.Type.LONG);
      case FLOAT -> Schema.create(Schema.Type.FLOAT);
      case DOUBLE -> Schema.create(Schema.Type.DOUBLE);
      case STRING -> Schema.create(Schema.Type.STRING);
      case BINARY -> Schema.create(Schema.Type.BYTES);
      case DATE -> logical(Schema.Type.INT, "date", Map.of());
      case TIMESTAMP -> logical(Schema.Type.LONG, "timestamp-millis", Map.of());
      default -> throw ErrorCode.UNSUPPORTED.raise("the type " + type + " in an Avro table");
    };
  }

  private static Schema logical(Schema.Type base, String name, Map<String, Integer> parameters) {
    Schema schema = Schema.create(base);
    schema.addProp(LOGICAL_TYPE, name);
    new TreeMap<>(parameters).forEach(schema::addProp);
    return schema;
  }
}
