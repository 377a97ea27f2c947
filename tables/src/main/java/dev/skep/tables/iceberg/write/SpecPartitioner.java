package dev.skep.tables.iceberg.write;

import dev.skep.exec.error.Warnings;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.shuffle.Partitioner;
import dev.skep.exec.vector.Vector;
import dev.skep.exec.write.KeyNumbers;
import java.util.List;
import org.apache.iceberg.Schema;
import org.apache.iceberg.Table;

/** Sends all rows of one of a table's partitions to one task. */
public final class SpecPartitioner implements Partitioner {
  private static final long serialVersionUID = 1;

  private final String name;
  private final FileOptions options;
  private final NumberedSchema stored;
  private final List<TransformedField> fields;

  private SpecPartitioner(String name, Table table, Schema schema) {
    this.name = name;
    this.options = FileOptions.forData(table.properties());
    this.stored = NumberedSchemas.of(schema, options.format());
    this.fields = TransformedField.of(schema, table.spec());
  }

  public static Partitioner of(String name, Table table, Schema schema) {
    return new SpecPartitioner(name, table, schema);
  }

  @Override
  public Router open(int partitions) {
    // The writer converts the rows again, and gives the warnings.
    StorableRows values = StorableRows.of(name, stored, options, new Warnings(false));
    return (batch, targets) -> {
      Vector[] keys = TransformedField.keys(fields, values.convert(batch));
      for (int row = 0; row < batch.size(); row++) {
        targets[row] = Math.floorMod(KeyNumbers.hash(keys, row), partitions);
      }
    };
  }
}
