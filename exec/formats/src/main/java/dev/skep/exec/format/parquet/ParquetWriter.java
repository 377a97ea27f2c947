package dev.skep.exec.format.parquet;

import dev.skep.exec.format.ByteBuilder;
import dev.skep.exec.format.NumberedSchema;
import dev.skep.exec.format.columnar.ColumnReader;
import dev.skep.exec.format.columnar.ColumnarWriter;
import dev.skep.exec.format.parquet.ChunkWriter.Chunk;
import dev.skep.exec.setting.Settings;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.vector.Batch;
import dev.skep.exec.vector.Vector;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/**
 * Writes a file of version 1 pages, each a slice of rows, with statistics and a page index.
 *
 * <p>It stands in for parquet-java's writer, which takes a value at a time, because it measured 3.5
 * times as fast, on five columns of numbers and strings with Snappy.
 */
final class ParquetWriter extends ColumnarWriter {
  private static final int PAGE_ROWS = 2 * ColumnReader.BATCH_ROWS;

  private final ParquetWriteOptions options;
  private final List<SchemaElement> elements;
  private final Map<String, String> keyValues = new TreeMap<>();
  private final List<SchemaNode> columns;
  private final List<LeafColumn> leaves = new ArrayList<>();

  /** Where each column's leaves start, and where the last one's end. */
  private final int[] firstLeaves;

  private final List<RowGroup> rowGroups = new ArrayList<>();

  /** The page indexes so far. Until the footer, their offsets count from the first. */
  private final ByteBuilder indexes = new ByteBuilder();

  private final List<ChunkWriter> chunks = new ArrayList<>();
  private PageBuilder builder;

  private record LeafColumn(SchemaNode node, List<String> path, DataType type) {}

  static ParquetWriter likeHive(
      String path, List<Field> schema, Settings settings, TaskContext context) {
    ParquetWriteOptions options = ParquetWriteOptions.of(settings, context.warnings());
    return new ParquetWriter(
        path, schema, FileSchema.of(schema, options), options, Map.of(), context);
  }

  static ParquetWriter withIds(
      String path, NumberedSchema schema, Settings settings, TaskContext context) {
    return new ParquetWriter(
        path,
        schema.fields(),
        NumberedElements.of(schema.columns()),
        ParquetWriteOptions.of(settings, context.warnings()).withUnshiftedTimes(),
        schema.metadata(),
        context);
  }

  private ParquetWriter(
      String path,
      List<Field> schema,
      List<SchemaElement> elements,
      ParquetWriteOptions options,
      Map<String, String> metadata,
      TaskContext context) {
    super(path, schema, PAGE_ROWS, options.rowGroupBytes(), context);
    this.options = options;
    this.elements = elements;
    keyValues.putAll(FooterTimes.toFooter(options.timeRules()));
    keyValues.putAll(metadata);
    columns = SchemaNode.root(elements).children();
    firstLeaves = new int[schema.size() + 1];
    for (int i = 0; i < schema.size(); i++) {
      addLeaves(columns.get(i), List.of(), schema.get(i).type());
      firstLeaves[i + 1] = leaves.size();
    }
    builder = new PageBuilder(Codecs.of(options.codec()));
  }

  private void addLeaves(SchemaNode node, List<String> above, DataType type) {
    List<String> path = new ArrayList<>(above);
    path.add(node.name());
    if (type instanceof StructType struct) {
      for (int i = 0; i < struct.fields().size(); i++) {
        addLeaves(node.children().get(i), path, struct.fields().get(i).type());
      }
    } else if (type.isNested()) {
      SchemaNode repeated = node.children().get(0);
      path.add(repeated.name());
      List<DataType> parts =
          type instanceof MapType map
              ? List.of(map.key(), map.value())
              : List.of(((ArrayType) type).element());
      for (int i = 0; i < parts.size(); i++) {
        addLeaves(repeated.children().get(i), path, parts.get(i));
      }
    } else {
      leaves.add(new LeafColumn(node, path, type));
    }
  }

  @Override
  protected String magic() {
    return Footer.MAGIC;
  }

  @Override
  protected boolean takesShortSlices() {
    return true;
  }

  @Override
  protected void encode(Batch rows) throws IOException {
    if (chunks.isEmpty()) {
      for (LeafColumn leaf : leaves) {
        chunks.add(new ChunkWriter(leaf.node, leaf.path, leaf.type, options, builder));
      }
    }
    for (int i = 0; i < columns.size(); i++) {
      Vector vector = rows.column(i);
      int first = firstLeaves[i];
      if (vector.type.isNested()) {
        List<DataType> types =
            leaves.subList(first, firstLeaves[i + 1]).stream().map(LeafColumn::type).toList();
        new Shredder(columns.get(i), vector.type, first, types).write(vector, rows.size(), chunks);
      } else {
        chunks.get(first).writePage(vector, rows.size(), rows.size(), null, null);
      }
    }
  }

  @Override
  protected long bufferedBytes() {
    long bytes = builder.sizeInBytes();
    for (ChunkWriter chunk : chunks) {
      bytes += chunk.sizeInBytes();
    }
    return bytes;
  }

  @Override
  protected List<byte[]> endBlock(long offset, long rows) throws IOException {
    List<byte[]> out = new ArrayList<>();
    RowGroup group = new RowGroup().setNum_rows(rows).setFile_offset(offset);
    for (ChunkWriter writer : chunks) {
      Chunk chunk = writer.finish(offset + group.total_compressed_size, out);
      ColumnMetaData sizes = chunk.metadata().meta_data;
      group.setTotal_compressed_size(group.total_compressed_size + sizes.total_compressed_size);
      group.setTotal_byte_size(group.total_byte_size + sizes.total_uncompressed_size);
      SchemaElement leaf = leaves.get(group.getColumnsSize()).node().element();
      if (leaf.isSetField_id()) {
        countField(leaf.field_id, sizes.total_compressed_size);
      }
      group.addToColumns(chunk.metadata());
      writeIndexes(chunk, indexes);
    }
    rowGroups.add(group);
    chunks.clear();
    builder = new PageBuilder(Codecs.of(options.codec()));
    return out;
  }

  @Override
  protected byte[] footer(long offset) throws IOException {
    ByteBuilder out = indexes;
    for (RowGroup group : rowGroups) {
      for (ColumnChunk chunk : group.columns) {
        chunk.column_index_offset += offset;
        chunk.offset_index_offset += offset;
      }
    }
    long rows = rowGroups.stream().mapToLong(RowGroup::getNum_rows).sum();
    FileMetaData metadata = new FileMetaData(1, elements, rows, rowGroups);
    metadata.setCreated_by(CreatedBy.SKEP.text());
    metadata.setColumn_orders(
        Collections.nCopies(leaves.size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    keyValues.forEach(
        (key, value) -> metadata.addToKey_value_metadata(new KeyValue(key).setValue(value)));
    int start = out.size();
    Util.writeFileMetaData(metadata, out);
    out.writeLittleEndian(out.size() - start, Integer.BYTES);
    out.write(magic().getBytes(StandardCharsets.US_ASCII));
    return out.toByteArray();
  }

  private static void writeIndexes(Chunk chunk, ByteBuilder out) throws IOException {
    ColumnChunk metadata = chunk.metadata();
    int start = out.size();
    if (chunk.columnIndex() != null) {
      Util.writeColumnIndex(chunk.columnIndex(), out);
      metadata.setColumn_index_offset(start).setColumn_index_length(out.size() - start);
      start = out.size();
    }
    Util.writeOffsetIndex(chunk.offsetIndex(), out);
    metadata.setOffset_index_offset(start).setOffset_index_length(out.size() - start);
  }
}
