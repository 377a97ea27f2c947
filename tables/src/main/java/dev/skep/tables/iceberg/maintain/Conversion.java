package dev.skep.tables.iceberg.maintain;

import dev.skep.exec.error.ErrorCode;
import dev.skep.exec.format.ReadRequest;
import dev.skep.exec.format.TableFile;
import dev.skep.exec.format.columnar.TableSettings;
import dev.skep.exec.format.parquet.ParquetSettings;
import dev.skep.exec.scan.FormatDescriptor;
import dev.skep.exec.scan.Formats;
import dev.skep.exec.storage.FileEntry;
import dev.skep.exec.task.TaskContext;
import dev.skep.exec.task.TaskEnvironment;
import dev.skep.exec.type.ArrayType;
import dev.skep.exec.type.CharType;
import dev.skep.exec.type.DataType;
import dev.skep.exec.type.DecimalType;
import dev.skep.exec.type.Field;
import dev.skep.exec.type.MapType;
import dev.skep.exec.type.PrimitiveType;
import dev.skep.exec.type.StructType;
import dev.skep.exec.type.VarcharType;
import dev.skep.exec.value.Text;
import dev.skep.exec.write.WholeFiles;
import dev.skep.semantic.catalog.Partition;
import dev.skep.semantic.catalog.Table;
import dev.skep.tables.iceberg.catalog.IcebergTables;
import dev.skep.tables.iceberg.commit.TableCommit;
import dev.skep.tables.iceberg.read.MisnumberedFields;
import dev.skep.tables.iceberg.schema.IcebergValues;
import dev.skep.tables.layout.PartitionFiles;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.stream.IntStream;
import org.apache.iceberg.AppendFiles;
import org.apache.iceberg.DataFile;
import org.apache.iceberg.DataFiles;
import org.apache.iceberg.FileFormat;
import org.apache.iceberg.PartitionData;
import org.apache.iceberg.PartitionSpec;
import org.apache.iceberg.TableProperties;
import org.apache.iceberg.Transaction;
import org.apache.iceberg.mapping.MappingUtil;
import org.apache.iceberg.mapping.NameMappingParser;

/**
 * Makes an Iceberg table of a Hive table's files, where they lie. They mostly have no field ids, so
 * the table gets a name mapping. A file that is not read rightly by its names or ids is refused.
 *
 * @param defined the Iceberg table that takes the place of {@code plain}
 */
public record Conversion(Table plain, Table defined, IcebergTables tables) {
  private static final Text NULL_PARTITION = Text.of(Partition.NULL_VALUE);

  /** Checks the files and counts their rows. */
  public List<DataFile> describe(List<PartitionFiles> partitions, TaskEnvironment environment) {
    PartitionSpec spec = tables.pinned(defined).spec();
    MisnumberedFields misnumbered = new MisnumberedFields(spec.schema());
    List<DataFile> files = new ArrayList<>();
    for (PartitionFiles partition : partitions) {
      for (TableFile file : partition.files()) {
        if (file.entry().length() > 0) {
          try (TaskContext context = new TaskContext(environment, 0, "driver")) {
            files.add(describe(file.entry(), partition, spec, context));
            Set<String> wrong = misnumbered.in(file.entry(), partition.format(), context);
            if (!wrong.isEmpty()) {
              throw refused(file.entry(), "has other field ids than the table would for " + wrong);
            }
          }
        }
      }
    }
    return files;
  }

  public void commit(List<DataFile> files) {
    new TableCommit(defined).run(tables.convert(plain, defined), open -> adopt(open, files));
  }

  private static void adopt(Transaction transaction, List<DataFile> files) {
    String mapping = NameMappingParser.toJson(MappingUtil.create(transaction.table().schema()));
    transaction.updateProperties().set(TableProperties.DEFAULT_NAME_MAPPING, mapping).commit();
    if (!files.isEmpty()) {
      AppendFiles append = transaction.newAppend();
      files.forEach(append::appendFile);
      append.commit();
    }
  }

  /** There are no column metrics: Hive's writers count days and times in ways of their own. */
  private DataFile describe(
      FileEntry file, PartitionFiles partition, PartitionSpec spec, TaskContext context) {
    context.checkCancelled();
    FileFormat format = formatOf(file, partition);
    checkColumns(file, partition, format, context);
    LongAdder rows = new LongAdder();
    ReadRequest noColumns =
        new ReadRequest(partition.format(), partition.schema(), List.of(), List.of());
    WholeFiles.read(file, noColumns, context, batch -> rows.add(batch.size()));
    PartitionData values = new PartitionData(spec.partitionType());
    for (int i = 0; i < values.size(); i++) {
      Object value = partition.values().get(i);
      values.set(
          i,
          NULL_PARTITION.equals(value) ? null : IcebergValues.toIceberg(values.getType(i), value));
    }
    return DataFiles.builder(spec)
        .withPath(file.path())
        .withFormat(format)
        .withPartition(values)
        .withFileSizeInBytes(file.length())
        .withRecordCount(rows.sum())
        .build();
  }

  private FileFormat formatOf(FileEntry file, PartitionFiles partition) {
    return switch (FormatDescriptor.ofInput(partition.format())) {
      case PARQUET -> FileFormat.PARQUET;
      case ORC -> FileFormat.ORC;
      case AVRO -> FileFormat.AVRO;
      default -> throw refused(file, "is not Parquet, ORC or Avro");
    };
  }

  /** Hive may match columns by position and convert their types, and Iceberg does neither. */
  private void checkColumns(
      FileEntry file, PartitionFiles partition, FileFormat format, TaskContext context) {
    List<Field> stored = Formats.of(partition.format()).schemaOf(file, context);
    List<Field> declared = plain.storage().schema();
    boolean byPosition =
        format == FileFormat.ORC
            || TableSettings.of(partition.format(), context.settings())
                .get(ParquetSettings.BY_POSITION);
    for (int i = 0; i < stored.size(); i++) {
      Field column = stored.get(i);
      int index =
          declared.stream()
              .map(Field::name)
              .toList()
              .indexOf(column.name().toLowerCase(Locale.ROOT));
      if (byPosition && index != (i < declared.size() ? i : -1)) {
        throw refused(file, "calls its column %d '%s'".formatted(i + 1, column.name()));
      } else if (index >= 0 && !isReadAs(column.type(), declared.get(index).type())) {
        throw refused(file, "has %s where the table has %s".formatted(column, declared.get(index)));
      }
    }
  }

  /** The types are the same, or Iceberg widens the one to the other. */
  private static boolean isReadAs(DataType stored, DataType declared) {
    if (stored instanceof ArrayType from && declared instanceof ArrayType to) {
      return isReadAs(from.element(), to.element());
    } else if (stored instanceof MapType from && declared instanceof MapType to) {
      return isReadAs(from.key(), to.key()) && isReadAs(from.value(), to.value());
    } else if (stored instanceof StructType from && declared instanceof StructType to) {
      return from.fields().size() <= to.fields().size()
          && IntStream.range(0, from.fields().size())
              .allMatch(i -> isReadAs(from.fields().get(i), to.fields().get(i)));
    } else if (stored instanceof DecimalType from && declared instanceof DecimalType to) {
      return from.scale() == to.scale() && from.precision() <= to.precision();
    } else if (declared instanceof CharType || declared instanceof VarcharType) {
      // Hive cuts text to its length, and ORC pads a char.
      return stored == PrimitiveType.STRING
          || (stored instanceof VarcharType && stored.equals(declared));
    }
    return stored.equals(declared)
        || (stored.isIntegral() && declared == PrimitiveType.BIGINT)
        || (stored.isIntegral() && stored != PrimitiveType.BIGINT && declared.isIntegral())
        || (stored == PrimitiveType.FLOAT && declared == PrimitiveType.DOUBLE)
        || (stored == PrimitiveType.BINARY && declared == PrimitiveType.STRING);
  }

  private static boolean isReadAs(Field stored, Field declared) {
    return stored.name().equalsIgnoreCase(declared.name())
        && isReadAs(stored.type(), declared.type());
  }

  private RuntimeException refused(FileEntry file, String reason) {
    return ErrorCode.INVALID_STATEMENT.raise(
        "%s cannot be converted in place, since %s %s; use CREATE TABLE ... STORED BY ICEBERG AS SELECT"
            .formatted(plain.name(), file.path(), reason));
  }
}
