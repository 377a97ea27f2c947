package dev.skep.qtests.iceberg;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.junit.Assert.assertEquals;

import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.time.OffsetDateTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.FileScanTask;
import org.apache.iceberg.PartitionKey;
import org.apache.iceberg.RowDelta;
import org.apache.iceberg.Schema;
import org.apache.iceberg.StructLike;
import org.apache.iceberg.Table;
import org.apache.iceberg.data.GenericFileWriterFactory;
import org.apache.iceberg.data.GenericRecord;
import org.apache.iceberg.data.IcebergGenerics;
import org.apache.iceberg.data.InternalRecordWrapper;
import org.apache.iceberg.data.Record;
import org.apache.iceberg.deletes.BaseDVFileWriter;
import org.apache.iceberg.deletes.EqualityDeleteWriter;
import org.apache.iceberg.deletes.PositionDelete;
import org.apache.iceberg.deletes.PositionDeleteWriter;
import org.apache.iceberg.encryption.EncryptedOutputFile;
import org.apache.iceberg.io.CloseableIterable;
import org.apache.iceberg.io.DataWriter;
import org.apache.iceberg.io.OutputFileFactory;
import org.apache.iceberg.types.Types;
import org.apache.iceberg.util.ByteBuffers;

/** A table as Iceberg's own Java reader and writer see it. */
record LibraryTable(String name, Table table) {
  /** A row of the current schema. */
  Record row(Object... values) {
    return struct(table.schema().asStruct(), values);
  }

  static Record struct(Types.StructType type, Object... values) {
    Record record = GenericRecord.create(type);
    for (int i = 0; i < values.length; i++) {
      record.set(i, values[i]);
    }
    return record;
  }

  /** Commits one file for each partition that the rows fall in. */
  List<DataFile> append(List<Record> rows) {
    table.refresh();
    List<DataFile> files = new ArrayList<>();
    AppendFiles append = table.newAppend();
    byPartition(rows)
        .forEach(
            (partition, own) -> {
              DataWriter<Record> writer =
                  writers().build().newDataWriter(newFile(format()), table.spec(), partition);
              own.forEach(writer::write);
              close(writer);
              files.add(writer.toDataFile());
              append.appendFile(writer.toDataFile());
            });
    append.commit();
    return files;
  }

  List<DataFile> append(Record... rows) {
    return append(Arrays.asList(rows));
  }

  /** One delete file for data files of one partition. */
  void deletePositions(List<DataFile> files, Predicate<Long> deleted) {
    table.refresh();
    DataFile first = files.get(0);
    PositionDeleteWriter<Record> writer =
        writers()
            .build()
            .newPositionDeleteWriter(
                newFile(format()), table.specs().get(first.specId()), first.partition());
    for (DataFile file : files.stream().sorted(LibraryTable::byPath).toList()) {
      for (long position = 0; position < file.recordCount(); position++) {
        if (deleted.test(position)) {
          writer.write(PositionDelete.<Record>create().set(file.location(), position));
        }
      }
    }
    close(writer);
    table.newRowDelta().addDeletes(writer.toDeleteFile()).commit();
  }

  /** One Puffin file with a vector for each data file, which must have no deletes yet. */
  void deleteByVectors(List<DataFile> files, Predicate<Long> deleted) {
    table.refresh();
    BaseDVFileWriter writer = new BaseDVFileWriter(factory(FileFormat.PUFFIN), path -> null);
    for (DataFile file : files) {
      for (long position = 0; position < file.recordCount(); position++) {
        if (deleted.test(position)) {
          writer.delete(
              file.location(), position, table.specs().get(file.specId()), file.partition());
        }
      }
    }
    close(writer);
    RowDelta delta = table.newRowDelta().validateFromSnapshot(table.currentSnapshot().snapshotId());
    writer.result().deleteFiles().forEach(delta::addDeletes);
    delta.commit();
  }

  /** Deletes, in the partitions of these whole rows, all that agree with one in some columns. */
  void deleteValues(List<Record> rows, String... columns) {
    table.refresh();
    Schema schema = table.schema();
    int[] ids = Arrays.stream(columns).mapToInt(name -> schema.findField(name).fieldId()).toArray();
    RowDelta delta = table.newRowDelta();
    byPartition(rows)
        .forEach(
            (partition, own) -> {
              EqualityDeleteWriter<Record> writer =
                  writers()
                      .equalityFieldIds(ids)
                      .equalityDeleteRowSchema(schema)
                      .build()
                      .newEqualityDeleteWriter(newFile(format()), table.spec(), partition);
              own.forEach(writer::write);
              close(writer);
              delta.addDeletes(writer.toDeleteFile());
            });
    delta.commit();
  }

  /** Sorted, and printed as {@link IcebergWarehouse#run} prints Skep's. */
  List<String> rows() {
    table.refresh();
    List<String> rows = new ArrayList<>();
    CloseableIterable<Record> records = IcebergGenerics.read(table).build();
    // The reader appends the position to the rows of a file that has deletes.
    int width = table.schema().columns().size();
    records.forEach(record -> rows.add(String.join("\t", members(record).subList(0, width))));
    close(records);
    return rows.stream().sorted().toList();
  }

  void assertHolds(List<String> expected) {
    assertEquals(expected.stream().sorted().toList(), rows());
  }

  Table latest() {
    table.refresh();
    return table;
  }

  List<FileScanTask> files() {
    table.refresh();
    List<FileScanTask> files = new ArrayList<>();
    CloseableIterable<FileScanTask> tasks = table.newScan().includeColumnStats().planFiles();
    tasks.forEach(files::add);
    close(tasks);
    return files;
  }

  private static List<String> members(Record record) {
    return IntStream.range(0, record.size()).mapToObj(i -> print(record.get(i))).toList();
  }

  private static String print(Object value) {
    if (value instanceof Record record) {
      return members(record).toString();
    } else if (value instanceof List<?> list) {
      return list.stream().map(LibraryTable::print).toList().toString();
    } else if (value instanceof Map<?, ?> map) {
      return map.entrySet().stream()
          .map(entry -> print(entry.getKey()) + "=" + print(entry.getValue()))
          .sorted() // The readers of some formats keep no order.
          .collect(Collectors.joining(", ", "{", "}"));
    } else if (value instanceof ByteBuffer bytes) {
      return print(ByteBuffers.toByteArray(bytes));
    } else if (value instanceof byte[] bytes) {
      return new String(bytes, UTF_8);
    }
    return String.valueOf(value instanceof OffsetDateTime time ? time.toInstant() : value);
  }

  private Map<StructLike, List<Record>> byPartition(List<Record> rows) {
    Map<StructLike, List<Record>> partitions = new LinkedHashMap<>();
    for (Record row : rows) {
      PartitionKey key = new PartitionKey(table.spec(), table.schema());
      key.partition(new InternalRecordWrapper(table.schema().asStruct()).wrap(row));
      partitions.computeIfAbsent(key, unused -> new ArrayList<>()).add(row);
    }
    return partitions;
  }

  private GenericFileWriterFactory.Builder writers() {
    return new GenericFileWriterFactory.Builder(table);
  }

  private FileFormat format() {
    return FileFormat.fromString(
        table.properties().getOrDefault("write.format.default", "parquet"));
  }

  private EncryptedOutputFile newFile(FileFormat format) {
    return factory(format).newOutputFile();
  }

  private OutputFileFactory factory(FileFormat format) {
    return OutputFileFactory.builderFor(table, 0, 0).format(format).build();
  }

  private static int byPath(DataFile a, DataFile b) {
    return a.location().compareTo(b.location());
  }

  private static void close(Closeable resource) {
    try {
      resource.close();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
