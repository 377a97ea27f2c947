package dev.skep.semantic.storage;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.error.SkepException;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.TypeNames;
import dev.skep.semantic.catalog.Table;
import dev.skep.semantic.catalog.TableColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** The columns that Spark keeps in a table's properties, as JSON that may be cut into parts. */
record SparkSchema(Table table) {
  static final String KEY = "spark.sql.sources.schema";

  /** Notes on a field that change its values or their comparison. */
  private static final List<String> REFUSED_NOTES = List.of("EXISTS_DEFAULT", "__COLLATIONS");

  static SkepException refused(Table table, String why) {
    return ErrorCode.UNSUPPORTED.raise("reading Spark's table " + table.name() + ", " + why + ",");
  }

  List<String> partitionColumns() {
    return numbered(".numPartCols", ".partCol.").stream().map(SparkSchema::lowerCase).toList();
  }

  List<TableColumn> dataColumns() {
    List<TableColumn> columns = new ArrayList<>();
    List<String> partitionColumns = partitionColumns();
    for (JsonNode field : parse().path("fields")) {
      String name = lowerCase(field.path("name").asText());
      if (!partitionColumns.contains(name)) {
        String comment = field.path("metadata").path("comment").textValue();
        columns.add(new TableColumn(name, typeOf(field), comment));
      }
    }
    if (columns.isEmpty()) {
      throw refused(table, "whose columns are not in " + KEY);
    }
    return columns;
  }

  private JsonNode parse() {
    String json = table.properties().get(KEY);
    try {
      return new ObjectMapper()
          .readTree(json != null ? json : String.join("", numbered(".numParts", ".part.")));
    } catch (JsonProcessingException e) {
      throw refused(table, "whose " + KEY + " is not JSON").causedBy(e);
    }
  }

  private List<String> numbered(String countKey, String prefix) {
    String count = table.properties().getOrDefault(KEY + countKey, "0");
    List<String> values = new ArrayList<>();
    while (!count.equals(Integer.toString(values.size()))) {
      String value = table.properties().get(KEY + prefix + values.size());
      if (value == null) {
        throw refused(table, "which lacks the property " + KEY + prefix + values.size());
      }
      values.add(value);
    }
    return values;
  }

  private DataType typeOf(JsonNode field) {
    for (String note : REFUSED_NOTES) {
      if (field.path("metadata").has(note)) {
        throw refused(table, "whose column " + field.path("name").asText() + " has " + note);
      }
    }
    return type(field.path("type"));
  }

  private DataType type(JsonNode type) {
    String name = type.isTextual() ? type.asText() : type.path("type").asText();
    return switch (name.replaceFirst("\\(.*", "")) {
      case "byte" -> PrimitiveType.TINYINT;
      case "short" -> PrimitiveType.SMALLINT;
      case "integer" -> PrimitiveType.INT;
      case "long" -> PrimitiveType.BIGINT;
      case "timestamp", "timestamp_ntz" -> PrimitiveType.TIMESTAMP;
      case "boolean", "float", "double", "decimal", "string", "char", "varchar", "binary", "date" ->
          TypeNames.parse(name);
      case "array" -> new ArrayType(type(type.path("elementType")));
      case "map" -> new MapType(type(type.path("keyType")), type(type.path("valueType")));
      case "struct" -> {
        List<Field> fields = new ArrayList<>();
        type.path("fields")
            .forEach(field -> fields.add(new Field(field.path("name").asText(), typeOf(field))));
        yield new StructType(fields);
      }
      default -> throw refused(table, "which has the type " + name);
    };
  }

  private static String lowerCase(String name) {
    return name.toLowerCase(Locale.ROOT);
  }
}
