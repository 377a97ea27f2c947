package dev.skep.tables.iceberg.schema;

import dev.skep.semantic.catalog.PartitionTransform;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.apache.iceberg.PartitionField;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.Schema;
import org.apache.iceberg.transforms.UnknownTransform;

/** Iceberg's partition specs as lists of transforms. */
public final class IcebergSpecs {
  private IcebergSpecs() {}

  public static List<PartitionTransform> transforms(PartitionSpec spec) {
    return spec.fields().stream().flatMap(field -> transform(field, spec).stream()).toList();
  }

  /** Empty for a field that format version 1 keeps after its removal, or that is not understood. */
  public static Optional<PartitionTransform> transform(PartitionField field, PartitionSpec spec) {
    String column = spec.schema().findColumnName(field.sourceId());
    return column == null
            || field.transform().isVoid()
            || field.transform() instanceof UnknownTransform
        ? Optional.empty()
        : Optional.of(
            PartitionTransform.parse(
                field.transform().toString(), column.toLowerCase(Locale.ROOT)));
  }

  public static PartitionSpec spec(List<PartitionTransform> transforms, Schema schema) {
    PartitionSpec.Builder spec = PartitionSpec.builderFor(schema).caseSensitive(false);
    for (PartitionTransform transform : transforms) {
      String column = transform.column();
      spec =
          switch (transform.kind()) {
            case IDENTITY -> spec.identity(column);
            case YEAR -> spec.year(column);
            case MONTH -> spec.month(column);
            case DAY -> spec.day(column);
            case HOUR -> spec.hour(column);
            case BUCKET -> spec.bucket(column, transform.parameter());
            case TRUNCATE -> spec.truncate(column, transform.parameter());
          };
    }
    return spec.build();
  }
}
