package dev.skep.tables.iceberg.write;

import dev.skep.exec.format.NumberedSchema;
import java.io.Serializable;
import org.apache.iceberg.MetricsConfig;
import org.apache.iceberg.Schema;

/**
 * What all data files, or all delete files, of one write have in common.
 *
 * @param stored the schema, in the terms of Skep's writers
 */
record FileTemplate(
    Schema schema,
    NumberedSchema stored,
    FileOptions options,
    MetricsConfig metrics,
    NewLocations locations)
    implements Serializable {

  FileTemplate(Schema schema, FileOptions options, MetricsConfig metrics, NewLocations locations) {
    this(schema, NumberedSchemas.of(schema, options.format()), options, metrics, locations);
  }
}
