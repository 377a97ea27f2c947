package dev.skep.exec.format.parquet;

import dev.skep.exec.format.FieldIds;
import dev.skep.exec.format.MeasuredWriter;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.StorageFormat;
import dev.skep.exec.format.columnar.ColumnarFormat;
import dev.skep.exec.format.columnar.RowBlock;
import dev.skep.exec.format.columnar.TableSettings;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.storage.InputFile;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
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
    Settings settings = TableSettings.of(request.storage(), context.settings());
    Footer footer = Footer.read(input, length, settings);
    if (request.mapping() instanceof FieldIds ids) {
      footer = NumberedFooter.of(footer, ids, ids.requested(request));
    }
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
  protected List<Field> columns(InputFile input, long length, Settings settings)
      throws IOException {
    boolean strings =
        settings.get(ParquetSettings.INFER_BINARY_AS).strip().equalsIgnoreCase("string");
    return fields(
        Footer.read(input, length, settings).schema(),
        strings ? PrimitiveType.STRING : PrimitiveType.BINARY);
  }

  @Override
  protected boolean asksForEncryption(String key) {
    return key.startsWith("parquet.encryption.") || key.equals("parquet.crypto.factory.class");
  }

  @Override
  public BatchSink write(
      String path, StorageFormat storage, List<Field> schema, TaskContext context) {
    checkWritable(storage, context.settings());
    Settings settings = TableSettings.of(storage, context.settings());
    return ParquetWriter.likeHive(path, schema, settings, context);
  }

  @Override
  public MeasuredWriter write(
      String path, StorageFormat storage, NumberedSchema schema, TaskContext context) {
    Settings settings = TableSettings.of(storage, context.settings());
    return ParquetWriter.withIds(path, schema, settings, context);
  }

  private static List<Field> fields(SchemaNode group, DataType binary) {
    return group.children().stream()
        .map(child -> new Field(child.name(), type(child, binary)))
        .toList();
  }

  static DataType type(SchemaNode node, DataType binary) {
    return node.isRepeated() ? new ArrayType(typeOfOne(node, binary)) : typeOfOne(node, binary);
  }

  private static DataType typeOfOne(SchemaNode node, DataType binary) {
    if (node.isLeaf()) {
      DataType stored = StoredType.of(node.element());
      return stored == PrimitiveType.BINARY ? binary : stored;
    } else if (!node.isCollection()) {
      return new StructType(fields(node, binary));
    }
    SchemaNode repeated = node.children().get(0);
    if (node.isMap()) {
      return new MapType(
          type(repeated.children().get(0), binary), type(repeated.children().get(1), binary));
    }
    SchemaNode element = node.listElement();
    return element == repeated ? type(repeated, binary) : new ArrayType(type(element, binary));
  }
}
