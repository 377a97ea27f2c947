package dev.skep.exec.format;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import java.io.Serializable;
import java.util.List;
import java.util.Map;

/**
 * The columns of a new file that is laid out as Iceberg's specification says. Its days are
 * Gregorian throughout, and no time zone shifts its timestamps.
 *
 * @param metadata for the file's header or footer; an Avro file's holds {@link #AVRO_SCHEMA}
 */
public record NumberedSchema(List<NumberedField> columns, Map<String, String> metadata)
    implements Serializable {
  public static final String AVRO_SCHEMA = "avro.schema";

  public List<Field> fields() {
    return columns.stream().map(NumberedField::field).toList();
  }

  public List<DataType> types() {
    return columns.stream().map(NumberedField::type).toList();
  }
}
