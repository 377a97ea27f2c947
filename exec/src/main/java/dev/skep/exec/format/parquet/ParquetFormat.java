package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.columnar.ColumnarFormat;
import dev.skep.exec.format.columnar.RowBlock;
import dev.skep.exec.format.columnar.TableSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.Field;
import dev.skep.exec.vector.BatchSink;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.RowGroup;

/** Reads and writes Parquet files as Hive does. */
public final class ParquetFormat extends ColumnarFormat {
  @Override
  protected List<RowBlock> blocks(
      InputFile input, long length, ReadRequest request, TaskContext context) throws IOException {
    Settings settings = TableSettings.of(request.storage(), context);
    Footer footer = Footer.read(input, length, settings);
    Projection projection = new Projection(request, footer, settings, context);
    List<RowBlock> blocks = new ArrayList<>();
    for (RowGroup group : footer.rowGroups()) {
      if (group.num_rows != 0) {
        blocks.add(new RowGroupBlock(input, group, projection));
      }
    }
    return blocks;
  }

  @Override
  public BatchSink write(
      String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    return new ParquetWriter(path, schema, TableSettings.of(storage, context), context);
  }
}
