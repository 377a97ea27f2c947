package dev.skep.tables.iceberg.schema;

import dev.skep.exec.type.DataType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.value.Text;
import dev.skep.exec.value.ValueText;
import dev.skep.semantic.catalog.Constraint;
import dev.skep.semantic.catalog.Table;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.apache.iceberg.Schema;
import org.apache.iceberg.types.Types.NestedField;

/** Shows the write defaults of format version 3 as DEFAULT constraints, which inserts heed. */
public final class WriteDefaults {
  private static final String PREFIX = "iceberg_write_default_";

  private WriteDefaults() {}

  /** They go before the record's own. */
  public static Table addTo(Table table, Schema schema) {
    List<Constraint> constraints = new ArrayList<>();
    for (NestedField column : schema.columns()) {
      Object value = IcebergValues.toSkep(column.type(), column.writeDefault());
      if (value != null) {
        constraints.add(
            new Constraint(
                PREFIX + column.fieldId(),
                Constraint.Kind.DEFAULT,
                List.of(column.name().toLowerCase(Locale.ROOT)),
                true,
                true,
                sql(value, IcebergTypes.toSkep(column.type())),
                null));
      }
    }
    constraints.addAll(removeFrom(table).constraints());
    return table.withConstraints(constraints);
  }

  /** The metadata keeps them, so the record does not. */
  public static Table removeFrom(Table table) {
    return table.withConstraints(
        table.constraints().stream().filter(each -> !each.name().startsWith(PREFIX)).toList());
  }

  private static String sql(Object value, DataType type) {
    if (type == PrimitiveType.BINARY) {
      return "unhex('" + HexFormat.of().formatHex(((Text) value).toByteArray()) + "')";
    }
    String text = ValueText.print(value, type, ZoneOffset.UTC);
    return "CAST('" + text.replace("\\", "\\\\").replace("'", "\\'") + "' AS " + type + ")";
  }
}
